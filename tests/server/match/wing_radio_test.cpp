#include <gmock/gmock.h>

#include "server/match/recorder.hpp"
#include "shared/replay/replay.hpp"
#include "shared/sight/calls.hpp"
#include "shared/sight/objectives.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;
using sim::CallKind;
using testing::Contains;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

auto has_line(const std::string& words) { return Contains(Field(&sight::ChatLine::text, HasSubstr(words))); }

// Ann leads Bob and three AI. Cyd is on their team in another wing, and Eve is an enemy.
struct Radio : testing::Test {
    Radio() {
        rig.match.add_observer(*recorder);
        for (const auto& [name, party] : {std::pair{"Ann", "x"}, {"Bob", "x"}, {"Cyd", "y"}, {"Eve", ""}}) {
            const Team team = party[0] != 0 ? Team::red : Team::blue;
            const RigPlayer& player = rig.connect({.name = name, .choices = {.team = team, .party = party}});
            EXPECT_TRUE(rig.run_until([&] { return player.playing(); }));
        }
        rig.run(1s);
    }

    static MatchSettings settings() {
        MatchSettings settings = MatchRig::endless();
        settings.fill = 20;
        settings.rotation = {{.mode = built_in_mode::assault}};
        return settings;
    }

    static std::vector<CallKind> heard_by(const RigPlayer& player) {
        const sight::Sight& sight = player.session->sight();
        std::vector<CallKind> kinds;
        for (const sim::Call& call : sight.calls) {
            if (sight::standing_call(sight, call)) kinds.push_back(call.kind);
        }
        return kinds;
    }

    [[nodiscard]] sim::ObjectiveId objective_for(Team team) const {
        return std::ranges::find(rig.match.world().mode.objectives, team, &sim::Objective::team)->id;
    }

    [[nodiscard]] RigPlayer& ann() { return rig.players[0]; }
    [[nodiscard]] RigPlayer& bob() { return rig.players[1]; }
    [[nodiscard]] RigPlayer& cyd() { return rig.players[2]; }
    [[nodiscard]] RigPlayer& eve() { return rig.players[3]; }

    ScratchFolder folder;
    std::optional<Recorder> recorder{std::in_place, replay::RecordSettings{.path = folder.path() / "match.fpr"}};
    MatchRig rig{settings()};
};

TEST_F(Radio, ACallReachesOnlyTheWingWhoseAiAnswersAndObeys) {
    ann().session->call(CallKind::attack, entity_of(eve().ship()));
    rig.run(2s);
    EXPECT_EQ(heard_by(bob()), (std::vector{CallKind::attack, CallKind::roger, CallKind::roger, CallKind::roger}));
    EXPECT_THAT(cyd().session->sight().calls, IsEmpty());
    EXPECT_THAT(eve().session->sight().calls, IsEmpty());
    EXPECT_EQ(
        std::ranges::count(bob().session->sight().wing.members, entity_of(eve().ship()), &sight::WingMember::target),
        3);
}

TEST_F(Radio, AnAiWithoutARepairGunSaysSo) {
    ann().session->call(CallKind::repair);
    rig.run(2s);
    EXPECT_THAT(heard_by(ann()), Contains(CallKind::unable));
}

TEST_F(Radio, NoAttackIsCalledOnAFriendOrOnNothing) {
    ann().session->call(CallKind::attack, entity_of(cyd().ship()));
    ann().session->call(CallKind::attack, EntityId{30'000});
    ann().session->call(CallKind::attack);
    rig.run(1s);
    EXPECT_THAT(bob().session->sight().calls, IsEmpty());
}

TEST_F(Radio, CallsAreLimitedAndAnObserverCanMuteThem) {
    for (int i = 0; i < 4; ++i) ann().session->call(CallKind::form_up);
    ann().session->call(CallKind::cover);
    rig.run(1s);
    EXPECT_THAT(heard_by(bob()), Not(Contains(CallKind::cover)));
    EXPECT_THAT(ann().chat, has_line("calling too fast"));

    struct Gag : MatchObserver {
        bool on_call(const ClientInfo& /*person*/) override { return false; }
    } gag;
    rig.match.add_observer(gag);
    bob().session->call(CallKind::cover);
    rig.run(1s);
    EXPECT_THAT(heard_by(ann()), Not(Contains(CallKind::cover)));
}

TEST_F(Radio, OnlyTheLeaderGivesOrdersAndOnlyToTheTeamsOwnObjectives) {
    bob().session->order_wing(objective_for(Team::red));
    ann().session->order_wing(objective_for(Team::blue));
    rig.run(1s);
    EXPECT_THAT(bob().chat, has_line("Only the wing's leader"));
    EXPECT_EQ(sight::own_order(bob().session->sight()), nullptr);

    ann().session->order_wing(objective_for(Team::red));
    rig.run(1s);
    EXPECT_EQ(bob().session->sight().own->status.order, objective_for(Team::red));
    EXPECT_TRUE(bob().session->sight().wing.overruled);
    EXPECT_EQ(sight::own_order(cyd().session->sight()), nullptr);
}

TEST_F(Radio, AChoiceOfSpawnIsSentAgainAfterALostLink) {
    const sim::SpawnChoice choice{.mate = ann().ship()};
    bob().session->choose_spawn(choice);
    bob().session->reconnect();
    rig.run(2s);
    bob().session->choose_spawn(choice);
    rig.run(200ms);
    EXPECT_EQ(rig.match.world()[bob().ship()].spawn_choice, choice);
}

TEST_F(Radio, WingChatStaysInTheWingAndAReplayHasTheWingsWithoutIt) {
    ann().session->say(sight::ChatChannel::wing, "break left");
    rig.run(1s);
    EXPECT_THAT(bob().chat, has_line("break left"));
    EXPECT_THAT(cyd().chat, Not(has_line("break left")));

    recorder.reset();
    replay::Replay replay(folder.path() / "match.fpr");
    replay.advance(1h);
    EXPECT_THAT(replay.chat(), IsEmpty());
    EXPECT_EQ(*replay.sight().roster, rig.match.roster());
    EXPECT_TRUE((*replay.sight().roster)[index_of(ann().ship())].leads_wing);
}

}  // namespace
}  // namespace farplane::match
