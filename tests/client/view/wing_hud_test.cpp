#include <gmock/gmock.h>

#include "tests/client/view/duel.hpp"

namespace farplane::view {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr ShipId cyd{2};
constexpr ShipId dee{3};

// Ann leads Cyd, who is in view and has Bo as a target, and Dee, who is behind her.
struct WingHud : testing::Test {
    WingHud() {
        duel.roster[0].wing = WingId{2};
        duel.roster[0].leads_wing = true;
        for (const auto& [name, z] : {std::pair{"Cyd", 900_fx}, {"Dee", -900_fx}}) {
            const auto id = static_cast<EntityId>(duel.roster.size());
            duel.roster.push_back(
                {.name = name, .seat = sight::SeatState::human, .team = Team::red, .wing = WingId{2}});
            duel.sight.contacts.push_back(
                {.id = id, .team = Team::red, .pose = {{300_fx, 200_fx, z}, {}}, .hull = 1_fx});
        }
        duel.sight.wing = {.id = WingId{2},
                           .members = {{.id = ShipId{0}, .alive = true},
                                       {.id = cyd, .alive = true, .hull = 1_fx, .target = enemy},
                                       {.id = dee, .alive = true, .out_of_combat = true, .hull = 1_fx}}};
        duel.run(6s);
    }

    Duel duel;
};

TEST_F(WingHud, NamesTheWingEachMateAndTheirTargets) {
    for (const bool on_map : {false, true}) {
        duel.controls.map = on_map;
        duel.run(1s);
        const std::vector<std::string> words = duel.words();
        EXPECT_THAT(words, IsSupersetOf({"Beta", "Ann", "Bo"}));
        for (const char* mate : {"Cyd", "Dee"}) EXPECT_EQ(std::ranges::count(words, mate), 2) << mate << on_map;
    }
}

TEST_F(WingHud, ShowsTheOrderAndEachCallUntilItIsOver) {
    const std::array objectives{sim::Objective{.task = sim::Task::hold, .position = Vec3{}, .label = "BRIDGE"}};
    const std::array calls{sim::Call{.kind = sim::CallKind::attack, .caller = cyd, .subject = enemy},
                           sim::Call{.kind = sim::CallKind::roger, .caller = dee}};
    duel.sight.objectives = objectives;
    duel.sight.own->status.order = objectives[0].id;
    duel.overlay.wing.calls = calls;
    duel.step();
    EXPECT_THAT(duel.words(), IsSupersetOf({"Hold BRIDGE", "Attack my target", "ROGER"}));
    EXPECT_THAT(duel.words(), Contains(StartsWith("ATTACK ")));

    duel.sight.tick = Tick{} + 31s;
    duel.step();
    EXPECT_THAT(duel.words(), Not(Contains(HasSubstr("ATTACK"))));
}

TEST_F(WingHud, TheWheelHasEveryCallEvenInClassic) {
    duel.overlay.wing.wheel = WheelSector::up;
    EXPECT_THAT(duel.words({320, 200}),
                IsSupersetOf({"Mark", "Attack my target", "Cover me", "Need repair", "Form up"}));
}

TEST_F(WingHud, BetweenLivesSaysWhoIsOutOfCombat) {
    duel.overlay.wing.call_key = "4";
    duel.kill(enemy, EntityId{});
    EXPECT_THAT(duel.words(), IsSupersetOf({"in combat", "clear", "4: respawn by a mate"}));
}

TEST_F(WingHud, ASpectatorSeesTheWingThatTheCameraIsOn) {
    duel.sight.own.reset();
    duel.sight.wing = {};
    duel.controls = {.camera = SpectatorCamera::follow, .subject = entity_of(cyd)};
    duel.run(1s);
    EXPECT_THAT(duel.words(), IsSupersetOf({"Beta", "Ann", "down", "Dee"}));
}

}  // namespace
}  // namespace farplane::view
