#include <gtest/gtest.h>

#include "shared/sim/combat/armament.hpp"
#include "tests/shared/sim/proving_ground.hpp"

namespace farplane::sim {
namespace {

constexpr Loadout with_utility{.utility = 1};

// The ship also offers guns that do 20 and 30, two torpedoes, and this utility.
Content offering(const Utility& utility = {}) {
    Content content = proving_content();
    ShipClass& ship = content.classes[0];
    for (const Fixed damage : {20_fx, 30_fx}) {
        ship.guns.push_back(static_cast<WeaponId>(content.weapons.size()));
        content.weapons.push_back(content[proving_gun]);
        content.weapons.back().damage = damage;
    }
    ship.has_second_gun = true;
    ship.racks.push_back({proving_torpedo, 2});
    content.utilities = {Utility{}, utility};
    ship.utilities = {UtilityId{0}, UtilityId{1}};
    return content;
}

// A pilot with a loadout, and 500 ahead a standard ship.
struct Pair : ProvingGround {
    explicit Pair(Loadout loadout, const Utility& utility = {})
        : ProvingGround({}, offering(utility)), pilot(place(at(0, 9000, 0), z_axis, {.loadout = loadout})) {}

    // What one shot takes from the other ship.
    double shot(bool second_gun) {
        const double before = health(other);
        input(pilot).second_gun = second_gun;
        fire_once(pilot);
        run(0.5);
        return before - health(other);
    }

    const ShipId pilot;
    const ShipId other = place(at(0, 9000, 500), -z_axis);
};

TEST(Loadout, DecidesBothGunsAndTheOrdnance) {
    Pair pair({.gun = 2, .second_gun = 0, .ordnance = 1});
    EXPECT_NEAR(pair.shot(false), 30, 0.01);
    EXPECT_NEAR(pair.shot(true), 12, 0.01);
    EXPECT_EQ(pair.status(pair.pilot).missiles, 2);

    pair.input(pair.pilot) = {.launch = true, .target = entity_of(pair.other)};
    pair.run(1.6);
    EXPECT_EQ(WeaponId{pair.world.object(pair.find(ContactKind::missile)).type}, proving_torpedo);
}

TEST(Loadout, WhatAClassDoesNotOfferBecomesItsStandard) {
    Pair pair({9, 9, 9, 9});
    EXPECT_EQ(pair.status(pair.pilot).loadout, Loadout{});

    ShipClass one_mount = offering().classes[0];
    one_mount.has_second_gun = false;
    EXPECT_EQ(fitted_to(one_mount, {.gun = 2}), (Loadout{.gun = 2, .second_gun = 2}));
}

TEST(Loadout, ChangesOnlyAtTheNextSpawnOrDuringProtection) {
    Pair pair({});
    constexpr Loadout torpedoes{.ordnance = 1};
    set_class(pair.world, pair.rules, pair.pilot, ClassId{}, torpedoes);
    EXPECT_EQ(pair.status(pair.pilot).loadout, Loadout{});

    pair.shoot_down(pair.other, pair.pilot);
    pair.run(3.5);
    EXPECT_EQ(pair.status(pair.pilot).loadout, torpedoes);
    set_class(pair.world, pair.rules, pair.pilot, ClassId{}, {});
    EXPECT_EQ(pair.status(pair.pilot).missiles, 4);
}

TEST(Utility, MultipliesTheHullAndTheFlaresAndMendsAfterTheShieldsWait) {
    Pair pair(with_utility, {.hull = 1.5_fx, .flares = 0.5_fx, .hull_regain = 3_fx});
    ShipStatus& status = pair.status(pair.pilot);
    EXPECT_EQ(status.flares, 3);
    status.shield = {};
    pair.world[pair.pilot].last_hurt = pair.world.tick;
    pair.fire_once(pair.other);
    pair.run(4);
    EXPECT_NEAR(status.hull.to_double() * 150, 150 - 12, 0.01);
    pair.run(2.3);
    EXPECT_NEAR(status.hull.to_double() * 150, 150 - 12 + 2 * 3, 0.3);
}

TEST(Utility, MultipliesTheSpeedTheBoostAndTheRecharge) {
    Pair pair(with_utility, {.speed = 1.2_fx, .boost_time = 2_fx, .gun_recharge = 1.5_fx});
    pair.move(pair.other, at(5000, 9000, 0));
    pair.flight(pair.pilot).gun_energy = {};
    pair.input(pair.pilot).throttle = axis_limit;
    pair.run(4);
    EXPECT_NEAR(pair.speed(pair.pilot), 360, 1);
    EXPECT_NEAR(pair.flight(pair.pilot).gun_energy.to_double(), 0.75, 0.01);
    pair.input(pair.pilot).boost = true;
    pair.run(4);
    EXPECT_NEAR(pair.flight(pair.pilot).boost_left.to_double(), 0.5, 0.01);
}

TEST(Utility, SlowsAnEnemysLockAndNotItsOwn) {
    Pair pair(with_utility, {.enemy_lock_time = 2_fx});
    pair.input(pair.pilot).target = entity_of(pair.other);
    pair.input(pair.other).target = entity_of(pair.pilot);
    pair.run(1.5);
    EXPECT_EQ(pair.status(pair.pilot).lock, 1_fx);
    EXPECT_NEAR(pair.status(pair.other).lock.to_double(), 0.5, 0.01);
}

}  // namespace
}  // namespace farplane::sim
