#include <gmock/gmock.h>

#include <algorithm>

#include "shared/sim/entities.hpp"
#include "shared/sim/wings/mate_spawn.hpp"
#include "shared/sim/wings/membership.hpp"
#include "shared/sim/wings/orders.hpp"
#include "shared/sim/wings/wing_name.hpp"
#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

using testing::ElementsAre;

constexpr ShipSetup red_ai{.team = Team::red};
constexpr ShipSetup red_person{.team = Team::red, .person = true};
constexpr ObjectiveId bridge{1};
constexpr ObjectiveId tower{2};

struct Wings : testing::Test {
    ShipId add(const ShipSetup& setup) {
        const auto id = static_cast<ShipId>(world.ships.size());
        add_ship(world, ground.rules, id, setup);
        ground.inputs.emplace_back();
        return id;
    }

    [[nodiscard]] std::vector<std::size_t> red_sizes() const {
        std::vector<std::size_t> sizes;
        for (std::size_t i = 0; i < world.wings.all.size(); i += 2) {
            if (!world.wings.all[i].members.empty()) sizes.push_back(world.wings.all[i].members.size());
        }
        return sizes;
    }

    ProvingGround ground{{.mode = built_in_mode::teams}};
    World& world = ground.world;
};

TEST(WingNames, GoThroughTheGreekAlphabetInEachTeam) {
    EXPECT_EQ(wing_name(WingId{0}), "Alpha");
    EXPECT_EQ(wing_name(WingId{1}), "Alpha");
    EXPECT_EQ(wing_name(WingId{47}), "Omega");
    EXPECT_EQ(wing_name(WingId{50}), "Beta 2");
    EXPECT_EQ(wing_name(WingId::none), "");
}

TEST(WingsWithoutTeams, AreNotFormed) {
    ProvingGround ground;
    EXPECT_EQ(ground.world[ground.place({})].wing, WingId::none);
}

TEST_F(Wings, HoldFiveAndStayFullAsTheirMembersLeave) {
    for (int i = 0; i < 12; ++i) add(red_ai);
    EXPECT_THAT(red_sizes(), ElementsAre(5, 5, 2));
    for (const int leaver : {0, 1, 6}) remove_ship(world, static_cast<ShipId>(leaver));
    EXPECT_THAT(red_sizes(), ElementsAre(5, 4));
}

TEST_F(Wings, PutPeopleTogetherInThePlaceOfAiAndLetTheFirstLead) {
    for (int i = 0; i < 10; ++i) add(red_ai);
    const ShipId ann = add(red_person);
    const ShipId bob = add(red_person);
    const WingId wing = world[ann].wing;
    EXPECT_EQ(world[bob].wing, wing);
    EXPECT_THAT(red_sizes(), ElementsAre(5, 5, 2));
    EXPECT_EQ(world[wing].leader, ann);

    park_ship(world, ann);
    EXPECT_EQ(world[wing].leader, bob);
    add_ship(world, ground.rules, ann, red_person);
    EXPECT_EQ(world[ann].wing, wing);
    EXPECT_EQ(world[wing].leader, ann);
}

TEST_F(Wings, APersonGoesToTheSideWithFewerPeopleHoweverManyAiItHas) {
    add({.team = Team::blue, .person = true});
    for (int i = 0; i < 3; ++i) add(red_ai);
    EXPECT_EQ(world[add({.person = true})].status.team, Team::red);
}

TEST_F(Wings, StayConsistentThroughAnyComingAndGoing) {
    constexpr std::uint32_t slots = 60;
    Random random(7);
    world.ships.resize(slots);
    world.ledgers.resize(slots);
    world.position_histories.resize(slots);
    for (int change = 0; change < 3000; ++change) {
        const auto id = static_cast<ShipId>(random.below(slots));
        const auto team = static_cast<Team>(random.below(3));
        switch (world.has(id) ? random.below(4) : 4) {
        case 0: remove_ship(world, id); break;
        case 1: park_ship(world, id); break;
        case 2: set_team(world, ground.rules, id, team); break;
        case 3:
            if (world[id].person) join_wing(world, id, wing_without_people(world, world[id].status.team));
            break;
        default: add_ship(world, ground.rules, id, {.team = team, .person = index_of(id) % 3 == 0}); break;
        }

        std::array<std::int32_t, 3> members{};
        for (std::size_t i = 0; i < world.wings.all.size(); ++i) {
            const Wing& wing = world.wings.all[i];
            ASSERT_LE(wing.members.size(), 5U);
            ASSERT_TRUE(wing.members.empty() || std::ranges::count(wing.members, wing.leader) == 1);
            for (const ShipId member : wing.members) {
                ASSERT_EQ(index_of(world[member].wing), i);
                ASSERT_EQ(world[member].status.team, i % 2 == 0 ? Team::red : Team::blue);
                ++members[index_of(world[member].status.team)];
            }
        }
        const auto seated = std::ranges::count_if(world.ships, [](const Ship& s) { return s.present || s.parked; });
        ASSERT_EQ(members[1] + members[2], seated);
        for (const std::size_t side : {1U, 2U})
            ASSERT_EQ(members[side], world.strength[side].people + world.strength[side].ai);
    }
}

TEST_F(Wings, ALeadersOrderComesBeforeTheCommandersAndAShipsOwnBeforeBoth) {
    const ShipId ann = add(red_person);
    const ShipId carrier = add(red_ai);
    const WingId wing = world[ann].wing;
    command_wing(world, wing, bridge);
    EXPECT_EQ(world[add(red_ai)].status.order, bridge);

    order_ship(world, carrier, ObjectiveId{9});
    overrule_order(world, wing, tower);
    command_wing(world, wing, ObjectiveId{3});
    EXPECT_EQ(world[ann].status.order, tower);
    EXPECT_EQ(world[carrier].status.order, ObjectiveId{9});
    order_ship(world, carrier, ObjectiveId::none);
    EXPECT_EQ(world[carrier].status.order, tower);

    cancel_orders(world, tower);
    EXPECT_EQ(world[carrier].status.order, ObjectiveId{3});
}

TEST_F(Wings, ALeadersOrderEndsWhenTheyLeave) {
    const ShipId ann = add(red_person);
    const ShipId bob = add(red_person);
    command_wing(world, world[ann].wing, bridge);
    overrule_order(world, world[ann].wing, tower);
    set_team(world, ground.rules, ann, Team::blue);
    EXPECT_EQ(world[bob].status.order, bridge);
    EXPECT_EQ(world[ann].status.order, ObjectiveId::none);
}

TEST_F(Wings, APilotRespawnsBesideAMateOnlyWhileThatIsOutOfCombat) {
    const Vec3 far_off = at(0, 14'000, 0);
    const ShipId mate = ground.place(far_off, z_axis, red_person);
    const ShipId pilot = ground.place({}, z_axis, red_person);
    const auto spawns_beside_mate = [&] {
        ++world[pilot].score.deaths;
        despawn(world[pilot], {});
        ground.tick();
        EXPECT_TRUE(world[pilot].status.alive);
        return within(ground.flight(pilot).pose.position, far_off, 600_fx);
    };
    EXPECT_FALSE(spawns_beside_mate());
    world[pilot].spawn_choice.mate = mate;
    EXPECT_TRUE(spawns_beside_mate());

    despawn(world[pilot], std::chrono::hours(1));
    ground.fire_once(mate);
    ground.run(4.5);
    EXPECT_FALSE(spawns_beside_mate());
    ground.run(1);
    EXPECT_TRUE(spawns_beside_mate());
    ground.status(mate).carrying = true;
    EXPECT_FALSE(is_out_of_combat(world, world[mate]));
}

TEST_F(Wings, NobodySpawnsBesideAShipOfAnotherWing) {
    const ShipId enemy = ground.place(at(0, 14'000, 0), z_axis, {.team = Team::blue});
    const ShipId pilot = add(red_person);
    world[pilot].spawn_choice.mate = enemy;
    EXPECT_FALSE(place_beside_mate(world, ground.rules, world[pilot]));
}

}  // namespace
}  // namespace farplane::sim
