#include "shared/sight/sight_builder.hpp"

#include <gtest/gtest.h>

#include <map>

#include "shared/system/thread_pool.hpp"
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
    Sight seen;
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
        const Sight& sight = sight_builder.sight_of(*ship_of(own.id), Scope::surroundings, seen);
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
        ASSERT_EQ(sight_builder.sight_of(ShipId{i}, Scope::focus, seen).contacts, expected);
    }
}

TEST_F(Battle, APilotDeepInItsOwnSwarmStillKnowsOfTheNearestEnemy) {
    for (std::uint16_t i = 0; i < 300; ++i) {
        sim::ShipStatus& status = world[ShipId{i}].status;
        status.alive = true;
        teleport(world, ShipId{i}, z_axis * (status.team == Team::red ? -i : 10'000 + 10 * i));
    }
    SightBuilder builder;
    builder.update(world, rules);
    ASSERT_EQ(world[ShipId{1}].status.team, Team::blue);
    EXPECT_NE(find_contact(builder.sight_of(ShipId{100}, Scope::surroundings, seen), EntityId{1}), nullptr);
}

// Runs the last task first.
struct Backwards {
    static void run(int tasks, const std::function<void(int)>& task) {
        while (tasks > 0) task(--tasks);
    }
};

// Large enough for every stage to have several tasks, and packed so that the fighting starts at once.
TEST(Threads, ABattleHasTheSameBitsHoweverItsTasksAreRun) {
    constexpr std::uint16_t ships = 2200;
    const auto fight = [](const sim::TaskRunner& tasks) {
        AiMatch match(built_in_rules({.mode = built_in_mode::assault, .seed = 2, .expected_players = ships}));
        match.tasks = tasks;
        match.fill(ships, pilot::Orders::crowd);
        match.delay_sights(Ticks(3));
        std::vector<sim::Event> events;
        for (int tick = 0; tick < 4 * sim::ticks_per_second; ++tick) {
            match.advance();
            match.gather_new_ships(2000_fx);
            for (sim::Ship& ship : match.world.ships) ship.status.protected_for = {};
            events.insert(events.end(), match.world.events.begin(), match.world.events.end());
        }
        EXPECT_GT(match.world.bodies().slab_count(), 1U);
        EXPECT_GT(match.world.shots.size(), sim::TaskRunner::items_per_range);
        EXPECT_GT(match.world.objects.size(), sim::TaskRunner::items_per_range);
        return std::pair(sim::state_hash(match.world), events);
    };
    const auto [hash, events] = fight({});
    for (const sim::EventKind kind : {sim::EventKind::collision, sim::EventKind::kill, sim::EventKind::detonation})
        EXPECT_GT(std::ranges::count(events, kind, &sim::Event::kind), 0);

    Backwards backwards;
    ThreadPool pool(3);
    for (const sim::TaskRunner& tasks : {sim::TaskRunner::on(backwards), sim::TaskRunner::on(pool)}) {
        const auto [other_hash, other_events] = fight(tasks);
        EXPECT_EQ(other_hash, hash);
        EXPECT_TRUE(other_events == events);
    }
}

}  // namespace
}  // namespace farplane::sight
