#include <gmock/gmock.h>

#include <map>

#include "shared/sim/entities.hpp"
#include "tests/server/script/scripted_ground.hpp"

namespace farplane::script {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

// Nobody flies the ships. On a clock of five minutes, a station turns six times as fast as usual: in 3 s.
class ConquestGround : public ScriptedGround {
public:
    explicit ConquestGround(Ticks clock = 5min)
        : ScriptedGround({.mode = built_in_mode::conquest, .seed = 7, .time_limit = clock}, *built_in_pack().content) {}

    void join(int ships) {
        for (int i = 0; i < ships; ++i) {
            sim::add_ship(world, rules, static_cast<ShipId>(inputs.size()));
            inputs.emplace_back();
        }
    }

    [[nodiscard]] const sim::Objective* labelled(std::string_view label) const {
        const auto found = std::ranges::find(world.mode.objectives, label, &sim::Objective::label);
        return found == world.mode.objectives.end() ? nullptr : &*found;
    }
    [[nodiscard]] const sim::Objective& station(int number) const {
        return *labelled("ANVIL " + std::to_string(number));
    }

    void occupy(ShipId ship, int number, double seconds) {
        move(ship, *station(number).position + y_axis * 900_fx);
        status(ship).protected_for = 10min;
        run(seconds);
    }

    [[nodiscard]] std::string order_of(ShipId ship) {
        const sim::Objective* const order = sim::find_objective(world.mode.objectives, status(ship).order);
        return order ? order->text : "";
    }

    [[nodiscard]] std::ptrdiff_t stations() const {
        return std::ranges::count_if(world.mode.objectives,
                                     [](const sim::Objective& one) { return !one.links.empty(); });
    }

    [[nodiscard]] std::vector<EntityId> exposed_parts(Team team) const {
        std::vector<EntityId> parts;
        for (std::size_t i = 0; i < world.permanent_objects; ++i) {
            const sim::WorldObject& part = world.objects[i];
            if (part.alive && sim::is_objective(part.kind) && part.team == team && !part.invulnerable)
                parts.push_back(sim::object_id(i));
        }
        return parts;
    }
};

constexpr ShipId ann{0};  // red
constexpr ShipId bob{1};  // blue

TEST(Conquest, OnlyTheStationNextToATeamsOwnCanBeTaken) {
    ConquestGround ground;
    ground.join(2);
    ground.run(1);
    ground.occupy(ann, 5, 10);
    EXPECT_EQ(ground.station(5).holder, Team::blue);
    EXPECT_FALSE(ground.station(5).under_attack);

    ground.occupy(ann, 3, 6);
    EXPECT_EQ(ground.station(3).holder, Team::red);
    EXPECT_TRUE(ground.station(3).repairs);
    EXPECT_FALSE(ground.station(3).spawns);
    EXPECT_TRUE(ground.station(2).spawns);
    EXPECT_GT(ground.world.ledgers[0].earnings[index_of(sim::Job::capture)].times, 0U);

    // It is under attack, then is nobody's, and then is the taker's.
    ground.move(bob, ground.rules.bases[1] + y_axis * 2500_fx);
    ground.occupy(ann, 4, 2);
    EXPECT_TRUE(ground.station(4).under_attack);
    ground.run(2.5);
    EXPECT_EQ(ground.station(4).holder, Team::none);
    ground.run(4);
    EXPECT_EQ(ground.station(4).holder, Team::red);
    EXPECT_EQ(ground.error, "");
}

TEST(Conquest, ALeadExposesOneGeneratorAndItsLossRaisesTheShield) {
    ConquestGround ground;
    ground.join(2);
    ground.run(1);
    ground.move(bob, ground.rules.bases[1] + y_axis * 2500_fx);
    ground.occupy(ann, 3, 6);
    EXPECT_THAT(ground.exposed_parts(Team::blue), testing::IsEmpty());

    ground.occupy(ann, 4, 10);
    ASSERT_THAT(ground.exposed_parts(Team::blue), testing::SizeIs(1));
    EXPECT_THAT(ground.exposed_parts(Team::red), testing::IsEmpty());
    ground.run(16);
    EXPECT_EQ(ground.order_of(ann), "Destroy their flagship's generator");

    const EntityId generator = ground.exposed_parts(Team::blue).at(0);
    ground.world.object(generator).hull = Unit::from_raw(1);
    ground.run(2);
    ASSERT_TRUE(ground.labelled("OUR GENERATOR"));
    EXPECT_TRUE(ground.labelled("OUR GENERATOR")->under_attack);
    EXPECT_EQ(ground.labelled("OUR GENERATOR")->holder, Team::blue);

    ground.bombard(ann, generator, 2);
    ground.run(2);
    EXPECT_FALSE(ground.world.object(generator).alive);
    EXPECT_THAT(ground.exposed_parts(Team::blue), testing::IsEmpty());
    EXPECT_EQ(ground.world.round.team_points, (std::array{15, 0}));
    EXPECT_EQ(ground.error, "");
}

TEST(Conquest, APilotSpawnsByTheirOrderUnlessTheyChooseAnotherStation) {
    ConquestGround ground;
    ground.join(2);
    ground.run(1);
    const auto spawns_at = [&](int number) {
        sim::despawn(ground.world[ann], {});
        ground.tick();
        const sim::Objective& station = ground.station(number);
        return within(ground.flight(ann).pose.position, *station.position, station.radius + 10_fx);
    };
    EXPECT_EQ(ground.order_of(ann), "Take Anvil 3");
    EXPECT_TRUE(spawns_at(1));
    ground.occupy(ann, 3, 5);
    EXPECT_TRUE(spawns_at(2));
    ground.world[ann].spawn_choice.objective = ground.station(1).id;
    EXPECT_TRUE(spawns_at(1));

    // A place of the enemy's gives the nearest of one's own.
    ground.world[ann].spawn_choice.objective = ground.station(4).id;
    EXPECT_TRUE(spawns_at(2));
}

TEST(Conquest, LanesOpenAndCloseWithThePlayersAndEachHasWings) {
    ConquestGround ground;
    ground.join(8);
    ground.run(1.5);
    EXPECT_EQ(ground.stations(), 5);

    ground.join(56);
    ground.run(21);
    EXPECT_EQ(ground.stations(), 15);
    std::string orders;
    for (std::size_t i = 0; i < 64; i += 2) orders += ground.order_of(static_cast<ShipId>(i));
    EXPECT_THAT(orders, testing::AllOf(HasSubstr("Anvil"), HasSubstr("Bastion"), HasSubstr("Citadel")));

    for (std::size_t i = 8; i < 64; ++i) sim::remove_ship(ground.world, static_cast<ShipId>(i));
    ground.run(11);
    EXPECT_EQ(ground.stations(), 5);
    EXPECT_THAT(ground.order_of(ann), HasSubstr("Anvil"));

    // A frigate for each team has come by now.
    EXPECT_EQ(ground.world.mode.vessels.size(), 5U + 2);
    EXPECT_EQ(ground.error, "");
}

TEST(Conquest, TheUsualClocksAreLengthenedAndNoOthers) {
    const auto clock_for = [](Ticks limit) { return ConquestGround(limit).world.round.phase_ends - Tick{}; };
    EXPECT_EQ(clock_for(10min), 30min);
    EXPECT_EQ(clock_for(15min), 30min);
    EXPECT_EQ(clock_for(9min), 9min);
    EXPECT_EQ(clock_for(40min), 40min);
}

// The script runs for 45 s over a world that stands still, with every ship alive and on its station.
TEST(Conquest, KeepsWithinAScriptsLimitsWithTheMostPlayers) {
    ConquestGround ground(30min);
    ground.join(sim::max_players);
    ground.before_step();
    for (sim::Ship& ship : ground.world.ships) {
        ship.status.alive = true;
        ship.flight.pose.position = *ground.station(3).position;
    }
    for (Ticks time{}; time < 45s; ++time) ground.after_step();
    EXPECT_EQ(ground.error, "");
    EXPECT_EQ(ground.stations(), 40);
    EXPECT_EQ(ground.world.mode.vessels.size(), 40U + 16);

    std::map<sim::ObjectiveId, int> pilots;
    for (const sim::Ship& ship : ground.world.ships) ++pilots[ship.status.order];
    EXPECT_FALSE(pilots.contains(sim::ObjectiveId::none));
    for (const auto& [order, count] : pilots) EXPECT_LT(count, 1000);
}

}  // namespace
}  // namespace farplane::script
