#include <gmock/gmock.h>

#include <cmath>

#include "client/view/camera/director.hpp"
#include "client/view/hud/scaled_canvas.hpp"
#include "client/view/hud/standings.hpp"
#include "client/view/hud/wording.hpp"
#include "client/view/sky/billboard.hpp"
#include "client/view/targeting.hpp"
#include "shared/math/random.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

constexpr EntityId id(int number) { return static_cast<EntityId>(number); }

sight::Contact ship(int number, Team team, Vec3 position) {
    return {.id = id(number), .team = team, .pose = {position, {}}, .hull = 1_fx, .shield = 1_fx};
}

// A red pilot at the origin, facing +z.
sight::Sight skirmish() {
    sight::Sight sight;
    sight.own = sight::OwnShip{.status = {.alive = true, .team = Team::red}};
    sight.contacts = {
        ship(1, Team::red, {0_fx, 0_fx, 50_fx}),
        ship(2, Team::blue, {100_fx, 0_fx, 900_fx}),
        ship(3, Team::blue, {0_fx, 0_fx, -300_fx}),
        ship(4, Team::blue, {300_fx, 0_fx, 0_fx}),
        {.id = id(5000), .kind = sim::ContactKind::missile, .team = Team::blue, .pose = {z_axis * 20, {}}}};
    return sight;
}

TEST(Targeting, CyclesThroughEveryEnemyByRangeEvenWhereTwoAreEquallyFar) {
    const sight::Sight sight = skirmish();
    std::vector order{nearest_target(sight)};
    while (order.size() < 4) order.push_back(next_target(sight, order.back()));
    EXPECT_THAT(order, ElementsAre(id(3), id(4), id(2), id(3)));
}

TEST(Targeting, CrosshairPassesOverAlliesAndIgnoresWhatIsFarOffTheNose) {
    sight::Sight sight = skirmish();
    EXPECT_EQ(crosshair_target(sight), id(2));
    sight.contacts[1].pose.position.x = 600_fx;  // 33.7 degrees
    EXPECT_EQ(crosshair_target(sight), EntityId::none);
}

TEST(Targeting, AlliesComeFromTheCrosshairThenTheWingThenByRange) {
    sight::Sight sight = skirmish();
    sight.contacts = {ship(1, Team::red, x_axis * 100_fx), ship(2, Team::red, x_axis * 900_fx),
                      ship(3, Team::blue, z_axis * 50_fx), ship(4, Team::red, z_axis * 500_fx)};
    const sight::Roster roster{{.wing = WingId{0}}, {.wing = WingId{2}}, {.wing = WingId{0}}};
    sight.roster = &roster;
    std::vector order{next_ally_target(sight, id(3))};
    while (order.size() < 4) order.push_back(next_ally_target(sight, order.back()));
    EXPECT_THAT(order, ElementsAre(id(4), id(2), id(1), id(4)));
}

TEST(Targeting, ObjectivesStartWithTheOrderAndOnlyTheyReachAShieldedCore) {
    sight::Sight sight = skirmish();
    sight.contacts = {ship(1, Team::blue, z_axis * 100_fx), ship(2, Team::blue, z_axis * 200_fx),
                      ship(3, Team::blue, z_axis * 300_fx), ship(4, Team::blue, z_axis * 400_fx)};
    sight.contacts[0].kind = sim::ContactKind::core;
    sight.contacts[0].flags.invulnerable = true;
    sight.contacts[2].kind = sim::ContactKind::generator;
    const std::vector<sim::Objective> objectives{{.id = sim::ObjectiveId{5}, .by_order = true, .entity = id(4)}};
    sight.objectives = objectives;
    sight.own->status.order = sim::ObjectiveId{5};
    std::vector order{next_objective_target(sight, id(2))};
    while (order.size() < 4) order.push_back(next_objective_target(sight, order.back()));
    EXPECT_THAT(order, ElementsAre(id(4), id(3), id(1), id(4)));
    EXPECT_EQ(nearest_target(sight), id(2));
}

TEST(Targeting, AttackerMustBeInSight) {
    sight::Sight sight = skirmish();
    sight.own->status.attacker = id(4);
    EXPECT_EQ(attacking_target(sight), id(4));
    sight.own->status.attacker = id(9);
    EXPECT_EQ(attacking_target(sight), EntityId::none);
}

TEST(Targeting, SpectatorHasNoTargetButStepsThroughShipsBothWays) {
    sight::Sight sight = skirmish();
    sight.own.reset();
    EXPECT_EQ(nearest_target(sight), EntityId::none);
    EXPECT_EQ(crosshair_target(sight), EntityId::none);
    EXPECT_EQ(next_ship(sight, EntityId::none), id(1));
    EXPECT_EQ(next_ship(sight, id(2)), id(3));
    EXPECT_EQ(next_ship(sight, id(4)), id(1));
    EXPECT_EQ(previous_ship(sight, id(3)), id(2));
    EXPECT_EQ(previous_ship(sight, id(1)), id(4));
}

TEST(Director, PicksTheChaseAndLingersOnTheKill) {
    sight::Sight sight;
    sight.contacts = {ship(0, Team::red, {9000_fx, 0_fx, 0_fx}), ship(1, Team::blue, {0_fx, 0_fx, 500_fx}),
                      ship(2, Team::red, {}), ship(3, Team::blue, {9000_fx, 2000_fx, 0_fx})};
    sight.contacts[1].hull = 0.2_fx;
    Director director;
    const Fight chase{id(2), id(1)};
    EXPECT_EQ(director.update(sight, 0s), chase);

    sight.contacts.erase(sight.contacts.begin() + 1);
    sight.contacts[2].pose.position = {9000_fx, 0_fx, 400_fx};
    sight.events = {{.kind = sim::EventKind::kill, .actor = id(2), .subject = id(1)}};
    EXPECT_EQ(director.update(sight, 6s), chase);
    sight.events.clear();
    EXPECT_EQ(director.update(sight, 7s), chase);
    EXPECT_EQ(director.update(sight, 8s), (Fight{id(0), id(3)}));
}

TEST(Easing, DampingFollowsAHalfLife) {
    for (int ms = 0; ms < 3000; ms += 7) {
        EXPECT_NEAR(damping(1ms * ms, 100ms).to_double(), 1 - std::exp2(-ms / 100.0), 0.0005) << ms;
    }
}

TEST(Easing, CycleAngleHoldsAfterDays) { EXPECT_EQ(cycle_angle(240h + 250ms, 1s), 90_deg); }

TEST(Billboard, CoversTheDirectionsThatItShouldFromAnyCamera) {
    constexpr Angle radius = 30_deg;
    const Billboard disc({{}, radius, 256, 1.02_fx, 1.02_fx, render::Blend::opaque}, [](Fixed x, Fixed y) {
        return x * x + y * y < 1_fx ? texel_of(mesh::Ramp::red, 1_fx) : Texel{};
    });
    Random random(1);
    int covered = 0;
    for (int trial = 0; trial < 40; ++trial) {
        render::Framebuffer frame({320, 200});
        const render::Viewport viewport(
            render::Camera::at({{}, random.orientation()}, {.pixel_aspect = render::classic_pixel_aspect}),
            frame.size());
        disc.paint(viewport, render::Canvas(frame));
        for (int i = 0; i < 2000; ++i) {
            const render::Point pixel{random.between(0, 319), random.between(0, 199)};
            const Angle off_centre =
                acos(viewport.direction_through(Fixed::from_int(pixel.x), Fixed::from_int(pixel.y)).z);
            if (abs((off_centre - radius).degrees()) < 0.6_fx) continue;
            ASSERT_EQ(frame.at(pixel), off_centre < radius ? render::palette_index(mesh::Ramp::red, 15) : 0) << trial;
            covered += off_centre < radius;
        }
    }
    EXPECT_GT(covered, 1000);
}

TEST(Wording, NumbersReadAsPeopleWriteThem) {
    EXPECT_THAT((std::array{ordinal(1), ordinal(2), ordinal(3), ordinal(11), ordinal(112), ordinal(1022)}),
                ElementsAre("1st", "2nd", "3rd", "11th", "112th", "1022nd"));
    EXPECT_THAT((std::array{range_text(847_fx), range_text(1000_fx), range_text(12490_fx)}),
                ElementsAre("840", "1.0k", "12.4k"));
    EXPECT_THAT((std::array{clock_text(Ticks(1)), clock_text(247s), clock_text(-5s)}),
                ElementsAre("0:01", "4:07", "0:00"));
}

TEST(Standings, GoByPointsThenKillsThenFewestDeaths) {
    const sight::Roster roster{{.name = "d", .seat = sight::SeatState::ai, .score = {1, 9, 0}},
                               {.name = "c", .seat = sight::SeatState::away, .score = {5, 2, 0}},
                               {.name = "gone", .score = {9, 9, 0}},
                               {.name = "b", .seat = sight::SeatState::human, .score = {5, 3, 4}},
                               {.name = "a", .seat = sight::SeatState::human, .score = {5, 3, 1}}};
    std::string order;
    for (const sight::RosterEntry* entry : Standings(&roster, Team::none).places(0, 99)) order += entry->name;
    EXPECT_EQ(order, "abcd");
}

TEST(ScaledCanvas, WrapsAtSpacesAndInsideWordsThatHaveNone) {
    render::Framebuffer frame({8, 8});
    const render::Font font;
    const ScaledCanvas canvas(render::Canvas(frame), font, 1);
    EXPECT_THAT(canvas.wrapped("11 22 3333333", 5 * render::Font::digit_advance), ElementsAre("11 22", "33333", "33"));
}

TEST(ScaledCanvas, ScaleKeepsTheHudWithinItsTwoLayouts) {
    EXPECT_EQ(hud_scale({320, 200}, false), 1);
    EXPECT_EQ(hud_scale({640, 400}, true), 2);
    EXPECT_EQ(hud_scale({960, 540}, false), 1);
    EXPECT_EQ(hud_scale({1920, 1080}, false), 2);
    EXPECT_EQ(hud_scale({3840, 2160}, false), 5);
    EXPECT_EQ(hud_scale({1080, 1920}, false), 2);
}

}  // namespace
}  // namespace farplane::view
