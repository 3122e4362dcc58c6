#include "client/app/server_trust.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_folder.hpp"

namespace farplane::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ServerTrust : public testing::Test {
protected:
    std::optional<ui::UnverifiedKey> verify(const net::PublicKey& key, bool approved = false) {
        return verify_server_key(file, {"example.org"}, key, approved, notices);
    }

    std::optional<ui::UnverifiedKey> verify_link(const net::PublicKey& key, bool approved = false) {
        return verify_invited_key(file, settings, {"example.org"}, key, approved, notices);
    }

    ui::Settings settings;
    ScratchFolder folder;
    std::filesystem::path file = folder.path() / "data" / "known_servers";
    ui::Notices notices;
    net::PublicKey genuine{{1}};
    net::PublicKey other{{2}};
};

TEST_F(ServerTrust, TheFirstKeyIsTrustedAndAnotherOnlyOnceApproved) {
    EXPECT_FALSE(verify(genuine));
    EXPECT_TRUE(verify(other).value().has_changed);
    EXPECT_TRUE(verify(other));
    EXPECT_FALSE(verify(other, true));
    EXPECT_FALSE(verify(other));
    EXPECT_THAT(notices.showing(), ElementsAre());
}

TEST_F(ServerTrust, ADamagedLineIsNotAnInvitationToAnyKey) {
    folder.write("data/known_servers", "example.org:32000 9c9c51");
    EXPECT_FALSE(verify(other).value().has_changed);
    EXPECT_THAT(verify(other).value().problem, HasSubstr("known_servers:1"));
    EXPECT_FALSE(verify(genuine, true));
    EXPECT_FALSE(verify(genuine));
}

TEST_F(ServerTrust, AKeyThatCannotBeSavedNeedsApprovalEachTime) {
    folder.write("data", "a file where the folder should be");
    EXPECT_TRUE(verify(genuine));
    EXPECT_FALSE(verify(genuine, true));
    EXPECT_TRUE(verify(genuine));
    EXPECT_THAT(notices.showing(), ElementsAre(HasSubstr("The server's key is not saved")));
}

TEST_F(ServerTrust, ALinkNeitherPlantsAKeyNorOverrulesASavedOne) {
    EXPECT_FALSE(verify_link(other));
    EXPECT_FALSE(verify(genuine));
    EXPECT_TRUE(verify_link(other).value().has_changed);
    EXPECT_FALSE(verify(genuine));
    EXPECT_FALSE(verify_link(other, true));
    EXPECT_FALSE(verify(other));
}

TEST_F(ServerTrust, ALinkDoesNotOverruleTheKeyOfAnEarlierLink) {
    for (std::vector<std::string>* saved : {&settings.recent, &settings.favourites}) {
        settings = {};
        *saved = {"elsewhere.example", to_string(net::Invitation{.addresses = {{"example.org"}}, .key = genuine})};
        EXPECT_FALSE(verify_link(genuine));
        EXPECT_TRUE(verify_link(other).value().has_changed);
    }
    EXPECT_FALSE(verify_link(other, true));
    EXPECT_FALSE(verify_link(other));
}

TEST_F(ServerTrust, ALinkIsNotTrustedWhileTheSavedKeyMayBeLost) {
    folder.write("data/known_servers", "example.org:32000 damaged\n");
    EXPECT_FALSE(verify_link(other).value().has_changed);
}

}  // namespace
}  // namespace farplane::app
