#include "server/match/seats/call_signs.hpp"

#include <gmock/gmock.h>

#include "server/match/seats/name_register.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

TEST(CallSigns, NoTwoOfAFullServerLookAlike) {
    NameRegister names;
    for (std::size_t seat = 0; seat < sim::max_ships; ++seat) {
        const std::string name = call_sign(seat, 0xFFFF'FFFF'FFFF'FFF0);
        ASSERT_EQ(names.take(name), name);
    }
}

TEST(CallSigns, NoAiIsNumberedAsPeopleComeAndGo) {
    MatchSettings settings = MatchRig::endless();
    settings.fill = 80;
    MatchRig rig(settings);
    RigPlayer& leaver = rig.join("One");
    RigPlayer& watcher = rig.join("Two");
    leaver.session->leave();
    rig.run(2s);

    int ai = 0;
    for (const sight::RosterEntry& entry : *watcher.session->sight().roster) {
        ai += entry.seat == sight::SeatState::ai;
        EXPECT_EQ(entry.name.find_first_of("0123456789"), std::string::npos) << entry.name;
    }
    EXPECT_EQ(ai, 79);
}

}  // namespace
}  // namespace farplane::match
