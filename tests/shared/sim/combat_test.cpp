#include <gtest/gtest.h>

#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

// Far above the pickups, nose to tail.
struct Duel : testing::Test, ProvingGround {
    explicit Duel(const RoundSetup& setup = {}) : ProvingGround(setup) {}

    const ShipId hunter = place(at(0, 9000, 0));
    const ShipId prey = place(at(0, 9000, 1000));

    void launch_at(ShipId target, ShipId launcher) {
        input(launcher) = {.launch = true, .target = entity_of(target)};
        run(1.5);
        input(launcher) = {};
    }
};

TEST_F(Duel, SeventeenHitsKillShieldFirst) {
    input(hunter).fire = true;
    run(3.2);
    EXPECT_EQ(count(EventKind::gun_hit), 16);
    EXPECT_NEAR(health(prey), 8, 0.1);
    EXPECT_TRUE(events[7].shielded);
    EXPECT_FALSE(events[8].shielded);
    run(0.2);
    EXPECT_FALSE(status(prey).alive);
    EXPECT_EQ(status(prey).attacker, entity_of(hunter));
    EXPECT_EQ(events.back().kind, EventKind::kill);
    EXPECT_EQ(events.back().actor, entity_of(hunter));
    EXPECT_EQ(world[hunter].score, (Score{.points = 1, .kills = 1}));
    EXPECT_EQ(world[prey].score, (Score{.deaths = 1}));
    EXPECT_EQ(world[hunter].hits, 17U);
}

TEST_F(Duel, TheShieldReturnsAfterFourSecondsOfQuiet) {
    status(prey).shield = 0.5_fx;
    world[prey].last_hurt = world.tick;
    run(3.9);
    EXPECT_NEAR(health(prey), 150, 0.1);
    run(1.1);
    EXPECT_NEAR(health(prey), 170, 0.5);
}

TEST_F(Duel, ShotsEndAtTheirRangeAndAtTerrain) {
    const auto hits = [&](Vec3 position) {
        move(prey, position);
        events.clear();
        fire_once(hunter);
        run(2);
        return count(EventKind::gun_hit) == 1;
    };
    EXPECT_TRUE(hits(at(0, 9000, 2460)));
    EXPECT_FALSE(hits(at(0, 9000, 2480)));
    EXPECT_TRUE(hits(at(39.5, 9000, 1012)));
    EXPECT_FALSE(hits(at(40.5, 9000, 1012)));
    rules.terrain = Terrain({}, {place_structure(*rules.content, wall, {at(0, 9000, 500)}, Team::none)});
    EXPECT_FALSE(hits(at(0, 9000, 1000)));
    EXPECT_TRUE(world.shots.empty());
}

TEST_F(Duel, AShotIsJudgedAgainstWhatItsPilotSaw) {
    // The prey crosses at 300 and a shot takes 0.62 s, so it must be seen 186 short of the line of fire.
    const auto hits = [&](int seen_ago, int claimed) {
        move(prey, at(-186 - 300 + 5 * seen_ago, 9000, 1000), x_axis);
        flight(prey).velocity = at(300, 0, 0);
        input(prey).throttle = axis_limit;
        run(1);
        events.clear();
        input(hunter).view_lag = Ticks(claimed);
        fire_once(hunter);
        run(1);
        return count(EventKind::gun_hit) == 1;
    };
    EXPECT_TRUE(hits(0, 0));
    EXPECT_TRUE(hits(15, 15));
    EXPECT_TRUE(hits(30, 30));
    EXPECT_FALSE(hits(15, 0));
    EXPECT_FALSE(hits(0, 15));
    EXPECT_FALSE(hits(60, 60)) << "half a second is the most";
}

TEST_F(Duel, ADeadShipReturnsProtectedUntilItFires) {
    status(prey).shield = {};
    status(prey).hull = 0.1_fx;
    move(prey, at(0, 9000, 90));
    const int life = status(prey).life;
    fire_once(hunter);
    run(2.9);
    EXPECT_FALSE(status(prey).alive);
    run(0.1);
    ASSERT_TRUE(status(prey).alive);
    EXPECT_EQ(status(prey).life, life + 1);

    const Ticks protection = status(prey).protected_for;
    move(prey, at(0, 9000, 200));
    status(prey).protected_for = protection;
    run(0.2);
    fire_once(hunter);
    run(0.5);
    EXPECT_EQ(health(prey), 200);
    fire_once(prey);
    fire_once(hunter);
    run(0.5);
    EXPECT_NEAR(health(prey), 188, 0.1);
}

TEST_F(Duel, ChasingAShipIntoARockIsAKill) {
    fire_once(hunter);
    run(1);
    rules.terrain = Terrain({{.sphere = {at(0, 9000, 1300), 200_fx}}}, {});
    flight(prey).velocity = at(0, 0, 1500);
    run(0.5);
    EXPECT_EQ(world[hunter].score.kills, 1);
    EXPECT_FALSE(events.back().by_weapon);
}

TEST_F(Duel, ShipsThatMeetAtAnySpeedDoNotPassThrough) {
    for (int offset = 0; offset < 130; offset += 10) {
        move(hunter, at(0, 9000, 0));
        move(prey, at(0, 9000, 200 + offset), -z_axis);
        status(hunter).protected_for = status(prey).protected_for = Ticks(60);
        flight(hunter).velocity = at(0, 0, 4000);
        flight(prey).velocity = at(0, 0, -4000);
        for (int i = 0; i < 10; ++i) {
            tick();
            ASSERT_GT(flight(prey).pose.position.z - flight(hunter).pose.position.z, 79_fx);
        }
    }
}

TEST_F(Duel, TheLighterShipComesOffWorse) {
    const ShipId heavy = place(at(0, 9000, 81), -z_axis, {.ship_class = proving_bomber});
    flight(hunter).velocity = at(0, 0, 300);
    flight(heavy).velocity = at(0, 0, -300);
    input(hunter).throttle = input(heavy).throttle = axis_limit;
    tick();
    EXPECT_NEAR(health(hunter), 200 - (600 * 0.75 - 90) * 0.2, 0.1);
    EXPECT_NEAR(health(heavy), 200 - (600 * 0.25 - 90) * 0.2, 0.1);
    EXPECT_NEAR((flight(hunter).velocity.z + flight(heavy).velocity.z * 3).to_double(), -600, 0.5) << "momentum";
    EXPECT_EQ(status(hunter).flight_overrides, 1);
}

TEST_F(Duel, ALockTakesTimeInsideTheConeAndWarnsItsTarget) {
    input(hunter).target = entity_of(prey);
    run(0.75);
    EXPECT_NEAR(status(hunter).lock.to_double(), 0.5, 0.01);
    EXPECT_TRUE(status(prey).being_locked);
    move(prey, at(170, 9000, 1000));  // 9.6 degrees
    run(1);
    EXPECT_EQ(status(hunter).lock, 1_fx);
    EXPECT_EQ(status(hunter).missiles, 4);
    move(prey, at(185, 9000, 1000));  // 10.5
    run(1);
    EXPECT_EQ(status(hunter).lock, 0_fx);
    EXPECT_FALSE(status(prey).being_locked);
}

TEST_F(Duel, CoverBreaksALock) {
    input(hunter).target = entity_of(prey);
    run(2);
    rules.terrain = Terrain({{.sphere = {at(0, 9000, 500), 80_fx}}}, {});
    run(0.25);
    EXPECT_EQ(status(hunter).lock, 0_fx);
    EXPECT_FALSE(status(prey).being_locked);
}

TEST_F(Duel, AMissileRunsDownAShipThatFliesStraight) {
    launch_at(prey, hunter);
    EXPECT_EQ(status(hunter).missiles, 3);
    EXPECT_EQ(status(prey).incoming_missile, find(ContactKind::missile));
    move(prey, at(0, 9000, 1000), at(1, 1, 0));
    input(prey).throttle = axis_limit;
    run(3);
    EXPECT_NEAR(health(prey), 130, 0.1);
    EXPECT_EQ(count(EventKind::detonation), 1);
    EXPECT_EQ(status(prey).incoming_missile, EntityId::none);
}

TEST_F(Duel, ABlastHurtsThoseNearby) {
    const ShipId bystander = place(at(150, 9000, 940));
    launch_at(prey, hunter);
    run(2);
    EXPECT_NEAR(health(bystander), 200 - 35 * 0.5, 0.5);
}

TEST_F(Duel, AFlareDrawsOffMostMissilesThatAreCloseAndNoneThatAreFar) {
    const auto decoyed = [&](double range) {
        int total = 0;
        for (int trial = 0; trial < 50; ++trial) {
            move(prey, at(0, 9000, range));
            status(prey).shield = 1_fx;
            status(prey).flares = status(hunter).missiles = 1;
            launch_at(prey, hunter);
            input(prey).flare = true;
            tick();
            input(prey).flare = false;
            total += status(prey).incoming_missile == EntityId::none ? 1 : 0;
            run(6);
        }
        return total;
    };
    EXPECT_NEAR(decoyed(900), 40, 7);
    EXPECT_EQ(decoyed(1200), 0);
}

TEST_F(Duel, ATorpedoCanBeShotDownAndAMissileCannot) {
    for (const ClassId ship_class : {proving_bomber, ClassId{}}) {
        status(hunter).ship_class = ship_class;
        move(prey, at(0, 9000, 2000), -z_axis);
        launch_at(prey, hunter);
        fire_once(prey);
        run(3);
        EXPECT_EQ(count(EventKind::missile_hit), ship_class == proving_bomber ? 0 : 1);
    }
}

TEST_F(Duel, PickupsGoOnlyToThoseWhoNeedThemAndComeBack) {
    move(hunter, rules.pickup_sites[0]);
    move(prey, rules.pickup_sites[2]);
    tick();
    EXPECT_EQ(count(EventKind::pickup), 0);
    status(hunter).hull = 0.1_fx;
    status(prey).missiles = status(prey).flares = 0;
    run(19.9);
    EXPECT_NEAR(status(hunter).hull.to_double(), 0.7, 0.001);
    EXPECT_EQ(status(prey).missiles + status(prey).flares, 10);
    run(0.2);
    EXPECT_EQ(status(hunter).hull, 1_fx);
}

TEST_F(Duel, SomeKillsLeaveSalvageForAWhile) {
    const auto salvage = [&] {
        return std::ranges::count_if(world.objects, [](const WorldObject& object) {
            return object.alive && object.kind == ContactKind::pickup && object.pose.position == at(0, 9000, 1000);
        });
    };
    for (int kill = 0; kill < 100; ++kill) {
        move(prey, at(0, 9000, 1000));

        status(prey) = {.alive = true, .hull = 0.01_fx, .missiles = 4, .flares = 6};
        world.shots.push_back({.position = at(0, 9000, 990), .ends = world.tick + Ticks(1)});
        tick();
    }
    EXPECT_NEAR(static_cast<double>(salvage()), 40, 12);
    run(15);
    EXPECT_EQ(salvage(), 0);
}

TEST_F(Duel, WhoeverTakesOverAnIdInheritsNoShots) {
    fire_once(hunter);
    remove_ship(world, hunter);
    add_ship(world, rules, hunter, {.score = {5, 4, 3}});
    run(2);
    EXPECT_EQ(health(prey), 200);
    EXPECT_EQ(world[hunter].score, (Score{5, 4, 3}));
    EXPECT_EQ(status(hunter).life, 2);
}

TEST(FriendlyFire, IsASetting) {
    for (const bool on : {false, true}) {
        ProvingGround ground({.mode = built_in_mode::teams, .friendly_fire = on});
        const ShipId shooter = ground.place(at(0, 9000, 0), z_axis, {.team = Team::red});
        const ShipId ally = ground.place(at(0, 9000, 300), z_axis, {.team = Team::red});
        const ShipId enemy = ground.place(at(0, 9000, 2400), z_axis, {.team = Team::blue});
        ground.input(shooter).fire = true;
        ground.run(3);
        EXPECT_EQ(ground.status(ally).alive, !on);
        EXPECT_EQ(ground.health(enemy) == 200, on);
        EXPECT_EQ(ground.world[shooter].score, (Score{.points = on ? -1 : 0}));
    }
}

}  // namespace
}  // namespace farplane::sim
