#include "tests/server/admin/admin_rig.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Ann and Bob have played a round, and are regulars.
struct AfterARound : Admins {
    AfterARound() {
        settings.regular_after = 5s;
        rig.run(6s);
        run("next");
    }

    RigPlayer& ann = arrive("Ann");
    RigPlayer& bob = arrive("Bob");
    const std::string anns_key = net::to_string(key_of("Ann").public_key);
};

TEST_F(Admins, SayWhenNothingIsOnRecord) {
    for (const char* line : {"top", "rank Ann", "season", "export Ann"}) {
        EXPECT_EQ(run(line), "error: nothing is on record yet") << line;
    }
}

TEST_F(AfterARound, AnyoneSeesTheTopButOnlyAdminsSeeKeysOrChangeRecords) {
    EXPECT_EQ(run("top"),
              "Season 1: 2 players\n"
              "1. Ann  1000, 0 kills, 0 deaths, 1 round\n"
              "2. Bob  1000, 0 kills, 0 deaths, 1 round");
    EXPECT_THAT(chat(bob, "/top"), HasSubstr("1. Ann"));
    EXPECT_THAT(chat(bob, "/rank"), StartsWith("2. Bob"));
    EXPECT_THAT(chat(bob, "/rank ann"), AllOf(StartsWith("1. Ann"), Not(HasSubstr(anns_key))));
    EXPECT_THAT(run("rank ann"), HasSubstr(anns_key));
    EXPECT_THAT(chat(bob, "/erase " + anns_key), HasSubstr("erase is for admins"));
}

TEST_F(AfterARound, ANewSeasonStartsAnEmptyLeaderboard) {
    EXPECT_EQ(run("season new Spring 2031"), "Spring 2031 has begun");
    EXPECT_EQ(run("top"), "Spring 2031: 0 players");
    EXPECT_THAT(run("top season 1"), HasSubstr("1. Ann"));
    EXPECT_THAT(run("season"), AllOf(StartsWith("Spring 2031: from 2030-01-01"), HasSubstr("1 round")));
    EXPECT_THAT(run("season new spring 2031"), StartsWith("error: there is a season"));
    EXPECT_THAT(run("season Summer"), StartsWith("error: usage"));
}

TEST_F(AfterARound, APlayerIsExportedByNameButErasedOnlyByKey) {
    EXPECT_THAT(run("export Ann"), AllOf(HasSubstr("with 1 round"), HasSubstr(anns_key + ".json")));
    EXPECT_THAT(run("erase Ann"), StartsWith("error: erase takes a whole key"));
    EXPECT_EQ(run("erase " + anns_key), "erased from the records, and from 1 result");
    EXPECT_THAT(run("top"), Not(HasSubstr("Ann")));
    EXPECT_THAT(run("erase " + anns_key), StartsWith("error: nothing is on record for"));
}

TEST_F(AfterARound, AReleasedNameIsAnyones) {
    ann.session->leave();
    EXPECT_EQ(run("release ann"), "anyone may be ann now");
    rig.join("Ann");
    EXPECT_THAT(run("status"), AllOf(HasSubstr("Ann"), Not(HasSubstr("Ann (2)"))));
    EXPECT_THAT(run("release ann"), StartsWith("error: nobody holds"));
}

}  // namespace
}  // namespace farplane::admin
