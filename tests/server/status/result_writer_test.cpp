#include "server/status/result_writer.hpp"

#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::status {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// The results that are written when one player stays this long, and leaves.
std::vector<std::string> results_of_a_visit(Duration stay) {
    const ScratchFolder folder;
    {
        const log::Log log;
        Worker disk;
        MatchRig rig;
        ResultWriter writer(folder.path(), rig.match, disk, log);
        rig.match.add_observer(writer);
        const RigPlayer& player = rig.join("Ann");
        rig.run(stay);
        player.session->leave();
        rig.run(1s);
    }
    std::vector<std::string> results;
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
        results.push_back(read_file(file, 1 << 20));
    }
    return results;
}

TEST(Results, NameThePlayerWhoseLeavingEndedTheRound) {
    EXPECT_THAT(results_of_a_visit(20s),
                ElementsAre(AllOf(HasSubstr(R"("name": "Ann")"), HasSubstr(R"("left": true)"))));
}

TEST(Results, AreNotWrittenForAPassingVisit) { EXPECT_THAT(results_of_a_visit(1s), ElementsAre()); }

}  // namespace
}  // namespace farplane::status
