#include "shared/sim/physics/flight.hpp"

#include <gtest/gtest.h>

#include "shared/sim/combat/gunnery.hpp"
#include "tests/shared/sim/proving_ground.hpp"

namespace farplane::sim {
namespace {

struct Flying : testing::Test, ProvingGround {
    const ShipId ship = place(at(0, 8000, -9000));

    // In degrees a second, once the speed has settled.
    double yaw_rate(Axis throttle, bool boost = false) {
        move(ship, at(0, 8000, 0));
        input(ship) = {.throttle = throttle, .boost = boost};
        run(2);
        return turn_rate(rules.content->classes[0], flight(ship)).degrees().to_double() * ticks_per_second;
    }
};

TEST_F(Flying, ReachesItsSpeedsInTheStatedTime) {
    input(ship).throttle = axis_limit;
    run(0.6);
    EXPECT_NEAR(speed(ship), 150, 1);
    run(1);
    EXPECT_NEAR(speed(ship), 300, 0.1);
    input(ship) = {.throttle = -axis_limit};
    run(4);
    EXPECT_NEAR(flight(ship).velocity.z.to_double(), -150, 0.1);
    input(ship) = {.strafe = axis_limit, .lift = axis_limit};
    run(3);
    EXPECT_NEAR(speed(ship), 150, 0.1) << "a diagonal is no faster";
}

TEST_F(Flying, TurnsBestAtHalfSpeed) {
    EXPECT_NEAR(yaw_rate(0), 60, 0.5);
    EXPECT_NEAR(yaw_rate(64), 90, 0.5);
    EXPECT_NEAR(yaw_rate(axis_limit), 65, 0.5);
    EXPECT_NEAR(yaw_rate(axis_limit, true), 45, 0.5);
}

TEST_F(Flying, FollowsTheSignsOfTheInput) {
    const auto after = [&](Input held) {
        move(ship, at(0, 8000, 0));
        input(ship) = held;
        run(0.5);
        return basis_of(flight(ship).pose.orientation);
    };
    EXPECT_LT(after({.pitch = axis_limit}).forward.y, -0.3_fx);
    EXPECT_GT(after({.yaw = axis_limit}).forward.x, 0.3_fx);
    EXPECT_GT(after({.roll = axis_limit}).right.y, 0.3_fx);
}

TEST_F(Flying, ComesToCompleteRestWhenLetGo) {
    input(ship) = {.pitch = 90, .yaw = -40, .roll = 127, .strafe = 50, .throttle = 127};
    run(2);
    input(ship) = {};
    run(5);
    const Flight rest = flight(ship);
    EXPECT_EQ(rest.spin, EulerAngles{});
    EXPECT_EQ(rest.velocity, Vec3{});
    for (int i = 0; i < 3; ++i) {
        tick();
        EXPECT_EQ(flight(ship), rest);
    }
}

TEST_F(Flying, BoostLastsFourSecondsAndRefillsInEight) {
    input(ship) = {.throttle = axis_limit, .boost = true};
    run(3.9);
    EXPECT_NEAR(speed(ship), 540, 0.1);
    run(0.2);
    EXPECT_FALSE(flight(ship).boosting);
    input(ship).boost = false;
    run(3.9);
    EXPECT_NEAR(flight(ship).boost_left.to_double(), 0.5, 0.01);
}

TEST_F(Flying, CruiseChargesSilencesTheGunsAndIsBrokenByAHit) {
    const ShipId sniper = place(at(0, 8000, -4000), -z_axis);
    input(ship).cruise = true;
    run(1.4);
    EXPECT_FALSE(flight(ship).cruising);
    run(1.5);
    EXPECT_NEAR(speed(ship), 1500, 0.1);
    fire_once(ship);
    EXPECT_EQ(world[ship].shots, 0U);

    fire_once(sniper);
    run(1.6);
    EXPECT_EQ(count(EventKind::gun_hit), 1);
    EXPECT_FALSE(flight(ship).cruising);
    EXPECT_EQ(status(ship).flight_overrides, 1);
}

TEST_F(Flying, GunsFireSixTimesASecondForEightSeconds) {
    input(ship).fire = true;
    run(7.5);
    EXPECT_EQ(world[ship].shots, 45U);
    run(1.5);
    const std::uint32_t drained = world[ship].shots;
    run(4);
    EXPECT_NEAR(world[ship].shots - drained, 12, 1) << "an eighth of a charge a second is three shots";
}

TEST_F(Flying, PowerFavoursOneSystemAtTheOthersCost) {
    const auto after_a_second = [&](Power power) {
        move(ship, at(0, 8000, 0));
        input(ship) = {.throttle = axis_limit, .power = power};
        run(4);
        flight(ship).gun_energy = status(ship).shield = {};
        run(1);
        return std::array{speed(ship) / 300, status(ship).shield.to_double() * 5,
                          flight(ship).gun_energy.to_double() * 8};
    };
    const std::array<std::array<double, 3>, 4> expected{
        {{1, 1, 1}, {1.16, 0.6, 0.6}, {0.92, 1.8, 0.6}, {0.92, 0.6, 1.8}}};
    for (std::size_t power = 0; power < expected.size(); ++power) {
        const std::array factors = after_a_second(static_cast<Power>(power));
        for (std::size_t system = 0; system < 3; ++system)
            EXPECT_NEAR(factors[system], expected[power][system], 0.01) << power;
    }
}

TEST_F(Flying, TheEdgeTurnsAShipBackUnhurt) {
    for (const Vec3 outward : {z_axis, at(1, 1, 1), -x_axis}) {
        move(ship, outward * 13000, outward);
        input(ship) = {.throttle = axis_limit, .cruise = true};
        run(14);
        EXPECT_TRUE(overlap(Box::at(flight(ship).pose.position), grown({}, edge_start)));
        EXPECT_EQ(health(ship), 200);
    }
}

TEST_F(Flying, HittingARockHurtsBySpeed) {
    rules.terrain = Terrain({{.sphere = {at(0, 8000, -8000), 200_fx}}}, {});
    input(ship).throttle = axis_limit;
    run(3.4);
    EXPECT_NEAR(health(ship), 200 - (300 - 90) * 0.2, 0.5);
    EXPECT_LT(flight(ship).pose.position.z, -8239_fx);
}

TEST_F(Flying, NeverTunnelsThroughAThinWallOrASmallRock) {
    Random random(1);
    const ShipStatus alive = status(ship);
    for (int trial = 0; trial < 300; ++trial) {
        const Pose pose{random.in_cube(9000_fx), random.orientation()};
        rules.terrain = Terrain({}, {place_structure(*rules.content, wall, pose, Team::none)});
        const Vec3 heading = rotate(unit(z_axis * 3 + random.direction()), pose.orientation);
        Flight fast{
            .pose = {to_world(at(0, 0, -100) - z_axis * random.between(0_fx, 70_fx), pose), Quat::looking(heading)},
            .velocity = heading * 4000,
            .cruise_charge = 90};
        Flight at_rock = fast;
        for (int i = 0; i < 20; ++i) {
            step_ship(fast, alive, {.cruise = true}, rules);
            ASSERT_LT(to_local(fast.pose.position, pose).z, -40_fx);
        }
        const Vec3 rock = at_rock.pose.position + heading * 100;
        rules.terrain = Terrain({{.sphere = {rock, 20_fx}}}, {});
        for (int i = 0; i < 5; ++i) step_ship(at_rock, alive, {.cruise = true}, rules);
        ASSERT_LT(dot(at_rock.pose.position - rock, heading), -59_fx);
    }
}

TEST_F(Flying, IsNotSqueezedThroughAWallInAGapNarrowerThanItself) {
    const auto wall_at = [&](double z) { return place_structure(*rules.content, wall, {at(0, 0, z)}, Team::none); };
    rules.terrain = Terrain({}, {wall_at(-15), wall_at(15)});
    Flight squeezed{.pose = {at(0, 0, 5)}};
    for (int i = 0; i < 120; ++i) {
        step_ship(squeezed, status(ship), {.throttle = axis_limit, .boost = true}, rules);
        ASSERT_LT(abs(squeezed.pose.position.z), 15_fx);
    }
}

TEST(Lead, TheShotAndTheTargetArriveTogether) {
    Random random(2);
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 shooter = random.in_cube(10000_fx);
        const Vec3 target = shooter + random.in_ball(2400_fx);
        const Vec3 velocity = random.direction() * random.between(100_fx, 700_fx);
        const Vec3 point = lead_point(shooter, 1500_fx, target, velocity);
        EXPECT_NEAR(distance(point, shooter).to_double() / 1500,
                    distance(point, target).to_double() / length(velocity).to_double(), 0.001);
    }
}

}  // namespace
}  // namespace farplane::sim
