#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "shared/sim/combat/gunnery.hpp"
#include "shared/sim/combat/mines.hpp"
#include "shared/sim/entities.hpp"
#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

using namespace std::chrono_literals;

constexpr RoundSetup with_teams{.mode = built_in_mode::teams};

Content with_gun(const std::function<void(Weapon&)>& change) {
    Content content = proving_content();
    change(content.weapons[index_of(proving_gun)]);
    return content;
}

Content with_beam() {
    return with_gun([](Weapon& gun) {
        gun.kind = WeaponKind::beam;
        gun.range = 8000_fx;
    });
}

Content with_repair_beam() {
    return with_gun([](Weapon& gun) {
        gun.kind = WeaponKind::beam;
        gun.damage = 0_fx;
        gun.repair = 30_fx;
    });
}

Content with_mines() {
    Content content = proving_content();
    content.weapons[index_of(proving_missile)] = {.kind = WeaponKind::mine,
                                                  .reload = Ticks(30),
                                                  .damage = 120_fx,
                                                  .blast_radius = 400_fx,
                                                  .fragile = true,
                                                  .trigger_radius = 150_fx,
                                                  .arm_time = 1s,
                                                  .lifetime = 20s};
    return content;
}

// Far above the pickups. The shooter's muzzle is at z = 30.
struct Range : ProvingGround {
    explicit Range(Content content, const RoundSetup& setup = {}) : ProvingGround(setup, std::move(content)) {}

    [[nodiscard]] ShipId target(double x, double z, Team team = Team::blue) {
        return place(at(x, 9000, z), z_axis, {.team = team});
    }

    // It lies at z = -40.
    void lay_mine() {
        input(shooter).launch = true;
        tick();
        input(shooter).launch = false;
    }

    [[nodiscard]] int mines() const {
        return static_cast<int>(std::ranges::count_if(
            world.objects, [](const WorldObject& object) { return object.alive && object.kind == ContactKind::mine; }));
    }

    const ShipId shooter = place(at(0, 9000, 0), z_axis, {.team = Team::red});
};

Content with_scatter_gun() {
    return with_gun([](Weapon& gun) {
        gun.pellets = 10;
        gun.spread = 6_deg;
    });
}

TEST(Spread, EveryPelletHitsUpCloseAndFewDoFromAfar) {
    Range close(with_scatter_gun());
    const ShipId near = close.target(0, 300);
    close.fire_once(close.shooter);
    close.run(1);
    EXPECT_NEAR(close.health(near), 200 - 10 * 12, 0.1);
    EXPECT_EQ(close.world[close.shooter].shots, 10U);
    EXPECT_EQ(close.world[close.shooter].hits, 10U);

    // At 1,500 the pellets cover a circle of radius 157, of which the ship is 6%, at the densest part.
    Range afar(with_scatter_gun());
    std::ignore = afar.target(0, 1500);
    afar.input(afar.shooter).fire = true;
    afar.run(1.6);
    afar.input(afar.shooter).fire = false;
    afar.run(1.2);
    EXPECT_EQ(afar.world[afar.shooter].shots, 100U);
    EXPECT_NEAR(afar.world[afar.shooter].hits, 10, 7);
}

TEST(Spread, ThePilotPredictsEachPelletAndNoneStraysPastTheSpread) {
    Range range(with_scatter_gun());
    range.fire_once(range.shooter);
    const Content& content = *range.rules.content;
    const Weapon& gun = content[proving_gun];
    const Flight& flight = range.flight(range.shooter);
    const Bolt shot = bolt_from(flight.pose, content.classes[0], gun, flight.shots_fired);

    ASSERT_EQ(range.world.shots.size(), 10U);
    double widest = 0;
    for (unsigned i = 0; i < 10; ++i) {
        const Vec3 velocity = pellet_of(shot, gun, flight.shots_fired, i).velocity;
        EXPECT_EQ(range.world.shots[i].move, velocity / ticks_per_second);
        const double across = std::hypot(velocity.x.to_double(), velocity.y.to_double());
        widest = std::max(widest, std::atan2(across, velocity.z.to_double()) * 180 / std::numbers::pi);
    }
    EXPECT_GT(widest, 3);
    EXPECT_LT(widest, 6.01);
}

TEST(Beam, HitsOnlyTheNearestShipInTheTickThatItIsFired) {
    Range range(with_beam());
    const ShipId far = range.target(0, 7900);
    const ShipId near = range.target(39, 5000);
    const ShipId beside = range.target(41, 2000);
    range.input(range.shooter).fire = true;
    range.tick();
    EXPECT_NEAR(range.health(near), 188, 0.1);
    EXPECT_EQ(range.health(far), 200);
    EXPECT_EQ(range.health(beside), 200);
    EXPECT_TRUE(range.world.shots.empty());
}

TEST(Beam, ReachesItsWholeRangeOnASlantButNotThroughTerrain) {
    const auto hits = [](double distance, bool walled) {
        Range range(with_beam());
        const double side = distance / std::sqrt(3);
        range.move(range.shooter, at(0, 9000, 0), unit(at(1, 1, 1)));
        const ShipId prey = range.place(at(side, 9000 + side, side));
        if (walled) {
            const PlacedStructure cover = place_structure(*range.rules.content, wall, {at(500, 9500, 500)}, Team::none);
            range.rules.terrain = Terrain({}, {cover});
        }
        range.fire_once(range.shooter);
        return range.health(prey) < 200;
    };
    EXPECT_TRUE(hits(8060, false));
    EXPECT_FALSE(hits(8080, false));
    EXPECT_FALSE(hits(4000, true));
}

TEST(Beam, IsJudgedWhereItsPilotSawTheTarget) {
    const auto hits = [](Ticks view_lag) {
        Range range(with_beam());
        const ShipId prey = range.place(at(-300, 9000, 2000), x_axis);
        range.flight(prey).velocity = at(300, 0, 0);
        range.input(prey).throttle = axis_limit;
        range.run(1.3);  // it crossed the line of fire 18 ticks ago
        range.input(range.shooter) = {.fire = true, .view_lag = view_lag};
        range.tick();
        return range.health(prey) < 200;
    };
    EXPECT_FALSE(hits(Ticks(0)));
    EXPECT_TRUE(hits(Ticks(19)));
}

TEST(Draining, StripsAShieldSparesTheHullAndFeedsTheShooter) {
    Range range(with_gun([](Weapon& gun) {
        gun.against_shields = 5_fx;
        gun.against_hulls = 0_fx;
        gun.siphon = 0.5_fx;
    }));
    const ShipId prey = range.target(0, 300);
    range.status(range.shooter).shield = 0_fx;
    range.world[range.shooter].last_hurt = range.world.tick;
    range.input(range.shooter).fire = true;
    range.run(1);
    EXPECT_EQ(range.status(prey).shield, 0_fx);
    EXPECT_EQ(range.status(prey).hull, 1_fx);
    EXPECT_NEAR(range.health(range.shooter), 150, 0.1);
    ASSERT_GE(range.events.size(), 3U);
    EXPECT_NEAR(range.events[0].damage.to_double(), 60, 0.01);
    EXPECT_NEAR(range.events[1].damage.to_double(), 40, 0.01);
    EXPECT_EQ(range.events[2].damage, 0_fx);
}

TEST(Draining, WhatPassesTheShieldCountsAtTheHullsOwnRate) {
    Range range(with_gun([](Weapon& gun) {
        gun.damage = 80_fx;
        gun.against_shields = 2_fx;
        gun.against_hulls = 0.5_fx;
    }));
    const ShipId prey = range.target(0, 300);
    range.fire_once(range.shooter);
    range.run(0.5);
    EXPECT_NEAR(range.health(prey), 100 - (80 - 100 / 2.0) * 0.5, 0.1);
}

TEST(Repair, RestoresAnAllysHullThenItsShieldAndPassesThroughAnEnemy) {
    Range range(with_repair_beam(), with_teams);
    const ShipId enemy = range.target(0, 300);
    const ShipId ally = range.target(0, 600, Team::red);
    range.status(enemy).hull = 0.5_fx;
    range.status(ally).hull = 0.5_fx;
    range.status(ally).shield = 0.75_fx;
    range.world[ally].last_hurt = range.world.tick;

    range.input(range.shooter).fire = true;
    range.run(0.25);
    EXPECT_EQ(range.status(ally).hull, 1_fx);
    EXPECT_NEAR(range.status(ally).shield.to_double(), 0.85, 0.001);
    range.run(1);
    EXPECT_EQ(range.health(ally), 200);
    EXPECT_EQ(range.health(enemy), 150);
    EXPECT_EQ(range.count(EventKind::repair), 3);
    EXPECT_EQ(range.count(EventKind::gun_hit), 0);
    EXPECT_NEAR(range.events.back().damage.to_double(), 15, 0.01);
}

TEST(Repair, RestoresOnlyItsOwnTeamsHardPoints) {
    for (const Team owner : {Team::red, Team::blue}) {
        Range range(with_repair_beam(), with_teams);
        const Unit half = Unit::from_raw(Unit::one_raw / 2);
        const EntityId part = add_object(
            range.world, {.kind = ContactKind::generator, .team = owner, .pose = {at(0, 9000, 600)}, .hull = half});
        range.fire_once(range.shooter);
        const double capacity = range.rules.content->object_classes.generator.hull.to_double();
        const double gained = owner == Team::red ? 30 / capacity : 0;
        EXPECT_NEAR(to_fixed(range.world.object(part).hull).to_double(), 0.5 + gained, 0.001);
    }
}

TEST(Mine, ArmsAndThenGoesOffForAnEnemyButNotForItsOwnSide) {
    Range range(with_mines(), {.mode = built_in_mode::teams, .friendly_fire = true});
    const ShipId ally = range.target(-150, -40, Team::red);
    const ShipId enemy = range.target(150, -40);
    range.lay_mine();
    EXPECT_EQ(range.status(range.shooter).missiles, 3);
    range.run(0.9);
    range.move(enemy, at(191, 9000, -40));
    range.run(2);
    EXPECT_EQ(range.mines(), 1);

    range.move(enemy, at(189, 9000, -40));
    range.tick();
    EXPECT_EQ(range.mines(), 0);
    EXPECT_EQ(range.count(EventKind::detonation), 1);
    EXPECT_NEAR(range.health(enemy), 80, 0.1);
    EXPECT_EQ(range.status(enemy).attacker, entity_of(range.shooter));
    EXPECT_NEAR(range.health(ally), 200 - 60 * (1 - 150 / 400.0), 0.1);
    EXPECT_EQ(range.health(range.shooter), 200);
}

TEST(Mine, CanBeShotFromAfar) {
    Range range(with_mines());
    range.lay_mine();
    const ShipId enemy = range.target(0, -1000);
    range.fire_once(enemy);
    range.run(1);
    EXPECT_EQ(range.mines(), 0);
    EXPECT_EQ(range.health(range.shooter), 200);
}

TEST(Mine, GoesWhenItsTimeIsUpOrItsOwnerLeaves) {
    Range range(with_mines());
    range.lay_mine();
    range.run(20.9);
    EXPECT_EQ(range.mines(), 1);
    range.run(0.2);
    EXPECT_EQ(range.mines(), 0);

    range.lay_mine();
    EXPECT_EQ(range.mines(), 1);
    remove_ship(range.world, range.shooter);
    range.tick();
    EXPECT_EQ(range.mines(), 0);
    EXPECT_EQ(range.count(EventKind::detonation), 0);
}

TEST(Mine, AShipHasNoMoreOutThanItCarriesAndTheWorldHasALimit) {
    Range range(with_mines());
    range.input(range.shooter).launch = true;
    range.run(3);
    EXPECT_EQ(range.status(range.shooter).missiles, 0);
    const EntityId first = range.find(ContactKind::mine);
    range.status(range.shooter).missiles = 1;
    range.tick();
    EXPECT_EQ(range.mines(), 4);
    EXPECT_FALSE(range.world.object(first).alive);

    const ShipId other = range.target(0, 3000);
    const WorldObject mine = range.world.object(range.find(ContactKind::mine));
    for (int mines = range.mines(); mines < max_mines; ++mines) add_object(range.world, mine);
    range.input(other).launch = true;
    range.tick();
    EXPECT_EQ(range.status(other).missiles, 3);
    EXPECT_EQ(range.mines(), max_mines);
}

TEST(BareShip, HasNoShieldToRegainAndNothingToLock) {
    Content content = proving_content();
    content.classes[0].shield = 0_fx;
    content.classes[0].racks.clear();
    Range range(content);
    const ShipId prey = range.target(0, 500);
    range.input(range.shooter) = {.launch = true, .target = entity_of(prey)};
    range.run(6);
    EXPECT_EQ(range.status(prey).shield, 0_fx);
    EXPECT_FALSE(range.status(prey).being_locked);

    range.fire_once(range.shooter);
    range.run(1);
    EXPECT_NEAR(range.health(prey), 88, 0.1);
    EXPECT_FALSE(range.events.back().shielded);
}

}  // namespace
}  // namespace farplane::sim
