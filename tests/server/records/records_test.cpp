#include "server/records/records.hpp"

#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::records {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

const net::KeyPair anns_keys = net::key_pair_from_seed(1);
const net::KeyPair bobs_keys = net::key_pair_from_seed(2);

struct RecordedMatch : testing::Test {
    RecordedMatch() {
        rig.match.add_observer(records);
        rig.before_server = [this] { records.step(rig.now, log::WallTime(rig.now.time_since_epoch())); };
    }

    RigPlayer& join(const net::KeyPair& keys, const std::string& name, bool spectate = false) {
        RigPlayer& player = rig.connect({.identity = keys, .name = name, .spectate = spectate});
        EXPECT_TRUE(rig.run_until([&] { return player.playing(); }));
        return player;
    }

    void visit(const net::KeyPair& keys, const std::string& name, Duration stay) {
        const RigPlayer& player = join(keys, name);
        rig.run(stay);
        player.session->leave();
        rig.run(1s);
        records.run([](RecordStore&) { return ""; }).wait();
    }

    std::string name_given_to(const net::KeyPair& keys) const {
        for (const match::ClientInfo* person : rig.match.people()) {
            if (person->key == keys.public_key) return person->name;
        }
        return "";
    }

    std::vector<std::string> results() const {
        std::vector<std::string> texts;
        std::error_code absent;
        for (const auto& file : std::filesystem::directory_iterator(folder.path() / "results", absent)) {
            texts.push_back(read_file(file, 1 << 20));
        }
        return texts;
    }

    ScratchFolder folder;
    const log::Log log;
    settings::ServerSettings settings{.data_dir = folder.path(), .regular_after = 15s};
    MatchRig rig;
    Records records{rig.match, settings, [] { return "/replays/one.fpr"; }, log};
};

TEST_F(RecordedMatch, NamesThePlayerWhoseLeavingEndedTheRound) {
    visit(anns_keys, "Ann", 20s);
    EXPECT_THAT(results(), ElementsAre(AllOf(HasSubstr(R"("name": "Ann")"), HasSubstr(R"("left": true)"),
                                             HasSubstr(net::to_string(anns_keys.public_key)),
                                             HasSubstr(R"("seconds_played": 20)"), HasSubstr("one.fpr"))));
}

TEST_F(RecordedMatch, KeepsNothingOfAPassingVisit) {
    visit(anns_keys, "Ann", 1s);
    EXPECT_THAT(results(), ElementsAre());
}

TEST_F(RecordedMatch, KeepsAnAbsentRegularsNameForHer) {
    visit(anns_keys, "Ann", 20s);
    const RigPlayer& stranger = join(bobs_keys, "Ann");
    join(anns_keys, "Ann");
    rig.run(1s);
    EXPECT_EQ(name_given_to(bobs_keys), "Ann (2)");
    EXPECT_EQ(name_given_to(anns_keys), "Ann");
    EXPECT_THAT(stranger.chat, Contains(Field(&sight::ChatLine::text, HasSubstr("belongs to a regular"))));
}

TEST_F(RecordedMatch, KeepsAnAdminsNameFromTheFirstVisitAndFromSpectatorsToo) {
    settings.admins = {anns_keys.public_key};
    visit(anns_keys, "Root", 1s);
    join(bobs_keys, "R00T", true);
    EXPECT_EQ(name_given_to(bobs_keys), "R00T (2)");
}

}  // namespace
}  // namespace farplane::records
