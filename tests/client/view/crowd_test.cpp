#include <gmock/gmock.h>

#include "client/view/effects/effects.hpp"
#include "client/view/effects/entities.hpp"
#include "client/view/hud/standings.hpp"
#include "tests/support/built_in_content.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// Empty black space, seen from the origin along z.
class Crowd : public testing::Test {
protected:
    Crowd() { rules.terrain = {}; }

    sight::Contact& add_ship(Vec3 position) {
        return sight.contacts.emplace_back(sight::Contact{.id = static_cast<EntityId>(sight.contacts.size()),
                                                          .team = Team::blue,
                                                          .pose = {position, Quat::looking({1_fx, 0.3_fx, 1_fx})},
                                                          .hull = 1_fx});
    }

    void add_ball_of_ships(int count, Fixed radius) {
        Random random(1);
        for (int i = 0; i < count; ++i) add_ship(random.in_ball(radius));
    }

    void update() { effects.update(sight, {}, now += 16ms, sounds); }
    void begin_frame() { builder.begin({}, frame.size()).backdrop = nullptr; }

    [[nodiscard]] int light_in(render::Rect area) const {
        int light = 0;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                const mesh::Rgb colour = builder.assets().palette()[frame.at({x, y})];
                light += colour.red + colour.green + colour.blue;
            }
        }
        return light;
    }

    sim::Rules rules = built_in_rules({});
    sight::Sight sight{.rules = &rules};
    SceneBuilder builder{rules.content, ArenaId{}};
    Effects effects;
    std::vector<SoundEvent> sounds;
    ViewTime now{};
    render::Framebuffer frame{{960, 540}};
};

TEST_F(Crowd, EveryShipOfFourThousandShowsFromAcrossTheWorld) {
    for (int row = -25; row < 25; ++row) {
        for (int column = -40; column < 40; ++column) add_ship({350_fx * column, 330_fx * row, sim::world_limit});
    }
    update();
    begin_frame();
    effects.add_to(builder, sight, EntityId::none);
    builder.render({}, frame);
    for (const sight::Contact& ship : sight.contacts) {
        const render::Point at = builder.viewport().project(ship.pose.position).value().pixel();
        ASSERT_GT(light_in({at.x - 1, at.y - 1, 3, 3}), 150) << "ship " << index_of(ship.id);
    }
}

// Apart from what distance explains, a ship's light changes little from one step to the next. A patch of them is
// measured, since one alone flickers as it crosses pixels.
TEST_F(Crowd, AShipPassesFromItsMeshToAPointWithoutAPop) {
    const Detail detail{.mesh_range = 5000_fx};
    std::optional<double> light_before;
    std::vector<std::size_t> meshes;
    for (Fixed range = 1000_fx; range < 5500_fx; range = range * 1.01_fx) {
        begin_frame();
        for (int i = 0; i < 25; ++i) {
            const Vec3 direction = unit(Vec3{0.1003_fx * (i % 5 - 2), 0.1007_fx * (i / 5 - 2), 1_fx});
            add_entity(builder, {.contact = add_ship(direction * range), .first_seen = long_ago}, now, detail);
        }
        meshes.push_back(builder.scene().objects.size());
        builder.render({}, frame);
        const double light = light_in({330, 120, 300, 300});
        if (light_before) {
            EXPECT_NEAR(light / *light_before, 1, 0.15) << "at " << range.floor();
        }
        light_before = light;
    }
    EXPECT_EQ(meshes.front(), 25U);
    EXPECT_EQ(meshes.back(), 0U);
}

TEST_F(Crowd, OnlyPointsGrowWithTheBattle) {
    add_ball_of_ships(10'000, 12000_fx);
    for (sight::Contact& ship : sight.contacts) ship.flags.firing = true;
    for (int i = 0; i < 30; ++i) update();
    begin_frame();
    effects.add_to(builder, sight, EntityId::none);
    EXPECT_GT(builder.scene().glows.size(), 1000U);
    EXPECT_THAT(builder.scene().objects.size(), testing::AllOf(testing::Gt(20U), testing::Lt(300U)));
    EXPECT_LT(builder.scene().lines.size() + builder.scene().polygons.size(), 300U);
}

TEST_F(Crowd, APilotIsShownFireThatIsAimedAtThemHoweverManyAreNearer) {
    add_ball_of_ships(200, 300_fx);
    for (sight::Contact& ship : sight.contacts) ship.flags.firing = true;
    sight.own = sight::OwnShip{.id = ShipId{999}, .status = {.alive = true, .team = Team::red}};
    for (const Vec3 heading : {-z_axis, x_axis}) {
        sight::Contact& sniper = add_ship({heading.x * 100, 0_fx, 1200_fx});
        sniper.pose.orientation = Quat::looking(heading);
        sniper.flags.firing = true;
    }
    update();
    const auto is_far = [](const SoundEvent& shot) { return shot.position.value().z > 1000_fx; };
    EXPECT_EQ(std::ranges::count_if(sounds, is_far), 1);
}

TEST_F(Crowd, DetailEasesAsACrowdGathersButFollowsACutAtOnce) {
    DetailBudget budget;
    budget.update(sight, {}, 16ms);
    EXPECT_EQ(budget.detail().mesh_range, any_range);
    add_ball_of_ships(2400, 4000_fx);
    budget.update(sight, {}, 16ms);
    EXPECT_GT(budget.detail().mesh_range, any_range * 0.95_fx);

    // An eighth of the ships are within half the ball's radius.
    budget.update(sight, x_axis * 1500_fx, 16ms);
    EXPECT_NEAR(budget.detail().mesh_range.floor(), 2000, 200);
}

TEST(Standings, AnyPageOfTenThousandIsAsAFullSortHasIt) {
    Random random(2);
    sight::Roster roster(10'000, {.seat = sight::SeatState::ai});
    std::vector<const sight::RosterEntry*> sorted;
    for (sight::RosterEntry& entry : roster) {
        entry.score = {random.between(0, 9), random.between(0, 3), random.between(0, 3)};
        sorted.push_back(&entry);
    }
    std::ranges::stable_sort(sorted, outscores, &sight::RosterEntry::score);

    Standings standings(&roster, Team::none);
    for (const int first : {4321, 0, 9990}) {
        const auto page = sorted.begin() + first;
        EXPECT_EQ(standings.places(first, 25), std::vector(page, page + std::min(25, 10'000 - first)));
        EXPECT_EQ(standings.place_of(**page), first);
    }
    EXPECT_EQ(Standings(&roster, Team::red).place_of(roster[0]), std::nullopt);
}

}  // namespace
}  // namespace farplane::view
