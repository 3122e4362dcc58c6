#include <gtest/gtest.h>

#include "shared/sim/modes/beacons.hpp"
#include "shared/sim/modes/zones.hpp"
#include "shared/sim/physics/flight.hpp"
#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

Input random_input(Random& random) {
    const auto axis = [&] { return static_cast<Axis>(random.between(-128, 127)); };
    const auto button = [&] { return random.chance(0.4_fx); };
    return {axis(),
            axis(),
            axis(),
            axis(),
            axis(),
            axis(),
            button(),
            button(),
            button(),
            button(),
            button(),
            button(),
            static_cast<Power>(random.below(4)),
            static_cast<EntityId>(random.below(max_entities + 1)),
            Ticks(random.between(-5, 40))};
}

// Twelve ships press buttons at random, and point themselves at a rival or an objective.
class Script : public ProvingGround {
public:
    explicit Script(ModeId mode)
        : ProvingGround({.mode = mode, .arena = rocky_arena, .seed = 5, .score_limit = 99, .friendly_fire = true}) {
        inputs.resize(ships);
        for (std::uint16_t i = 0; i < ships; ++i)
            add_ship(world, rules, ShipId{i}, {.ship_class = static_cast<ClassId>(i % 3 / 2)});
        if (mode == built_in_mode::capture) add_beacons();
    }

    void choose_inputs() {
        for (std::uint16_t i = 0; i < ships; ++i) {
            Input& input = inputs[i];
            if ((world.tick.raw + i) % 150 == 0) input = random_input(random_);
            input.target = target_of(ShipId{i});
            const Ship& ship = world[ShipId{i}];
            const Vec3 goal = ship.status.carrying    ? rules.bases[side_of(ship.status.team)]
                              : ship_of(input.target) ? flight(*ship_of(input.target)).pose.position
                                                      : world.object(input.target).pose.position;
            const Vec3 bearing = unit(to_local(goal, ship.flight.pose));
            const auto stick = [](Fixed error) {
                return static_cast<Axis>(std::clamp((error * 600).round(), -127, 127));
            };
            input.pitch = stick(-bearing.y);
            input.yaw = stick(bearing.x);
            input.throttle = axis_limit;
        }
    }

private:
    static constexpr std::uint16_t ships = 12;

    void add_beacons() {
        for (const Team team : {Team::red, Team::blue}) {
            const ZoneId goal = *add_zone(world);
            world.mode.zones[index_of(goal)].sphere = {rules.bases[side_of(opponent_of(team))], 350_fx};
            find_beacon(world, add_beacon(world, rules, team, rules.bases[side_of(team)]))->goals = bit_of(goal);
        }
    }

    [[nodiscard]] EntityId target_of(ShipId id) const {
        const Team enemy = opponent_of(world[id].status.team);
        const EntityId objective = std::min({find(ContactKind::beacon, enemy), find(ContactKind::generator, enemy)});
        return index_of(id) < 6 && objective != EntityId::none ? objective : static_cast<EntityId>(index_of(id) ^ 1);
    }

    Random random_{6};
};

// A change to the rules changes these on purpose. A change of compiler, CPU or optimisation must not.
TEST(Determinism, EachModesScriptedMatchHasItsPinnedHash) {
    struct Pin {
        ModeId mode;
        EventKind must_happen;
        std::uint64_t hash;
    };
    for (const Pin pin : {Pin{built_in_mode::deathmatch, EventKind::missile_hit, 0x64D0DB5D8CB04C23},
                          Pin{built_in_mode::teams, EventKind::kill, 0x4814D1FEA2B8C091},
                          Pin{built_in_mode::capture, EventKind::beacon_dropped, 0x0B329D7B99F2271B},
                          Pin{built_in_mode::assault, EventKind::objective_destroyed, 0x507C4369232ECA8F}}) {
        Script script(pin.mode);
        for (int i = 0; i < 120 * ticks_per_second; ++i) {
            script.choose_inputs();
            script.tick();
        }
        EXPECT_GT(script.count(pin.must_happen), 0) << script.rules.mode().name;
        EXPECT_EQ(state_hash(script.world), pin.hash)
            << script.rules.mode().name << " has 0x" << std::hex << state_hash(script.world);
    }
}

TEST(Determinism, StepShipAlonePredictsEveryTickThatTheServerDoesNotOverride) {
    int boosting = 0;
    int cruising = 0;
    int shifted = 0;
    int scraping = 0;
    for (const ModeId mode : {built_in_mode::deathmatch, built_in_mode::capture, built_in_mode::assault}) {
        Script script(mode);
        for (int i = 0; i < 60 * ticks_per_second; ++i) {
            script.choose_inputs();
            const std::vector<Ship> before = script.world.ships;
            script.tick();
            for (std::size_t s = 0; s < before.size(); ++s) {
                const ShipStatus& known = before[s].status;
                const Ship& ship = script.world.ships[s];
                if (ship.status.flight_overrides != known.flight_overrides || ship.status.life != known.life) continue;
                Flight predicted = before[s].flight;
                scraping += step_ship(predicted, known, script.inputs[s], script.rules).impact > 0_fx;
                ASSERT_EQ(predicted, ship.flight);
                boosting += predicted.boosting;
                cruising += predicted.cruising;
                shifted += script.inputs[s].power != Power::balanced;
            }
        }
    }
    EXPECT_GT(std::min({boosting, cruising, shifted, scraping}), 100);
}

// Overflow itself shows under UBSan.
TEST(Ranges, AnyFlightThatTheWireCarriesStaysWithinIt) {
    ProvingGround ground({.mode = built_in_mode::assault, .arena = rocky_arena});
    Random random(7);
    const auto extreme = [&](Fixed limit) { return clamped(random.in_cube(limit * 2), grown({}, limit)); };
    const auto spin = [&] { return 16_deg * random.between(-1_fx, 1_fx); };
    for (int trial = 0; trial < 20'000; ++trial) {
        Flight flight{{trial % 2 == 0 ? extreme(world_limit) : random.in_cube(3500_fx), random.orientation()},
                      extreme(speed_limit),
                      {spin(), spin(), spin()},
                      random.between(0_fx, 1_fx),
                      random.between(0_fx, 1_fx),
                      static_cast<std::uint8_t>(random.next()),
                      static_cast<std::uint8_t>(random.next())};
        step_ship(flight, {.alive = true}, random_input(random), ground.rules);
        ASSERT_EQ(clamped(flight.pose.position, world_box), flight.pose.position);
        ASSERT_EQ(clamped(flight.velocity, velocity_box), flight.velocity);
        ASSERT_LE(std::max({flight.spin.pitch, flight.spin.yaw, flight.spin.roll}), 16_deg);
        ASSERT_GE(std::min(flight.boost_left, flight.gun_energy), 0_fx);
        ASSERT_LE(std::max(flight.boost_left, flight.gun_energy), 1_fx);
    }
}

TEST(Terrain, AsteroidsKeepApartAndClearOfStructuresAtAnySize) {
    for (const std::uint16_t players : std::array<std::uint16_t, 4>{0, 8, 1024, 65535}) {
        const ProvingGround ground(
            {.mode = built_in_mode::assault, .arena = rocky_arena, .seed = players, .expected_players = players});
        const std::span<const Asteroid> rocks = ground.rules.terrain.asteroids();
        EXPECT_GT(rocks.size(), players > 8 ? 550U : 150U);
        for (const Asteroid& a : rocks) {
            for (const PlacedStructure& structure : ground.rules.terrain.structures())
                ASSERT_FALSE(overlap(a.sphere, structure.bounds));
            for (const Asteroid& b : rocks)
                ASSERT_TRUE(&a == &b || !overlap({a.sphere.centre, a.sphere.radius + 200_fx}, b.sphere));
        }
    }
}

}  // namespace
}  // namespace farplane::sim
