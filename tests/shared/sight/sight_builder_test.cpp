#include "shared/sight/sight_builder.hpp"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sight {
namespace {

struct Battle : testing::Test, AiMatch {
    Battle() : AiMatch(built_in_rules({.mode = built_in_mode::assault, .seed = 1, .expected_players = 300})) {
        fill(300);
        advance(std::chrono::seconds(12));
        sight_builder.update(world, rules);
    }

    SightBuilder sight_builder;
};

TEST_F(Battle, ContactsAreInOrderAndAnIdThatComesBackHasANewLife) {
    std::map<EntityId, std::pair<Tick, int>> last_seen;
    int comebacks = 0;
    for (int tick = 0; tick < 12 * sim::ticks_per_second; ++tick) {
        advance();
        sight_builder.update(world, rules);
        const std::vector<Contact>& contacts = sight_builder.contacts();
        ASSERT_EQ(std::ranges::adjacent_find(contacts, std::greater_equal(), &Contact::id), contacts.end());
        for (const Contact& contact : contacts) {
            ASSERT_TRUE(sim::is_known_type(*rules.content, contact.kind, contact.type));
            if (const auto found = last_seen.find(contact.id); found != last_seen.end()) {
                const bool came_back = world.tick - found->second.first > Ticks(1);
                ASSERT_EQ(contact.life != found->second.second, came_back);
                comebacks += came_back;
            }
            last_seen[contact.id] = {world.tick, contact.life};
        }
    }
    EXPECT_GT(comebacks, 100);
    EXPECT_LT(world.objects.size(), 400U) << "ids stay dense";
}

TEST_F(Battle, TheSurroundingsAreTheNearestShipsAndAllTheObjectives) {
    const auto objective = [](const Contact& contact) { return sim::is_objective(contact.kind); };
    std::size_t ships_seen = 0;
    std::size_t watchers = 0;
    for (const Contact& own : sight_builder.contacts()) {
        if (own.kind != sim::ContactKind::ship) continue;
        const Sight& sight = sight_builder.sight_of(*ship_of(own.id), Scope::surroundings);
        ASSERT_EQ(find_contact(sight, own.id), nullptr);
        ASSERT_EQ(std::ranges::count_if(sight.contacts, objective),
                  std::ranges::count_if(sight_builder.contacts(), objective));

        std::vector<Contact> ships = sight_builder.contacts();
        std::erase_if(ships,
                      [&](const Contact& other) { return other.kind != sim::ContactKind::ship || other.id == own.id; });
        std::ranges::sort(ships, {}, [&](const Contact& other) {
            return length_squared_raw(other.pose.position - own.pose.position);
        });
        for (const Contact& near : std::span(ships).first(4)) ASSERT_NE(find_contact(sight, near.id), nullptr);
        ships_seen +=
            static_cast<std::size_t>(std::ranges::count(sight.contacts, sim::ContactKind::ship, &Contact::kind));
        ++watchers;
    }
    EXPECT_GE(ships_seen, watchers * 20);
    EXPECT_LE(ships_seen, watchers * 50);
}

TEST_F(Battle, TheFocusIsTheTargetTheAttackerAndTheMissile) {
    for (std::uint16_t i = 0; i < 300; ++i) {
        const sim::Ship& ship = world[ShipId{i}];
        std::vector<Contact> expected = sight_builder.contacts();
        std::erase_if(expected, [&](const Contact& other) {
            return other.id != ship.input.target && other.id != ship.status.attacker &&
                   other.id != ship.status.incoming_missile;
        });
        ASSERT_EQ(sight_builder.sight_of(ShipId{i}, Scope::focus).contacts, expected);
    }
}

TEST_F(Battle, ClustersCountEachTeamWhereItIs) {
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        world.ships[i].status.alive = i < 10;
        world.ships[i].flight.pose.position = {i < 6 ? 1000_fx : -sim::world_limit, 100_fx * static_cast<int>(i),
                                               sim::world_limit};
    }
    const std::vector<Cluster> expected{{{1000_fx, 200_fx, sim::world_limit}, Team::red, 3},
                                        {{1000_fx, 300_fx, sim::world_limit}, Team::blue, 3},
                                        {{-sim::world_limit, 700_fx, sim::world_limit}, Team::red, 2},
                                        {{-sim::world_limit, 800_fx, sim::world_limit}, Team::blue, 2}};
    EXPECT_EQ(find_clusters(world), expected);
}

}  // namespace
}  // namespace farplane::sight
