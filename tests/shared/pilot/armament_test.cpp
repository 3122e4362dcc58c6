#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>

#include "shared/pilot/repairing.hpp"
#include "shared/sim/combat/armament.hpp"
#include "shared/sim/entities.hpp"
#include "tests/support/ai_match.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::pilot {
namespace {

using namespace std::chrono_literals;

sim::Rules rules_of(std::string_view rule_set, const sim::RoundSetup& setup) {
    return sim::make_rules(built_in_library()->find_rule_set(rule_set)->pack->content, setup);
}

// What each weapon did, by its name.
struct Tally {
    std::map<std::string, int> hits;
    std::map<std::string, int> wasted;  // hits that did nothing
    std::map<std::string, int> kills;

    void play(AiMatch& match, Ticks length) {
        for (; length > Ticks{}; --length) {
            match.advance();
            for (const sim::Event& event : match.world.events) {
                const std::string name = event.by_weapon ? (*match.rules.content)[event.weapon].name : "collision";
                if (event.kind == sim::EventKind::kill) ++kills[name];
                if (event.damage > 0_fx) ++hits[name];
                if (event.kind == sim::EventKind::gun_hit && event.damage == 0_fx) ++wasted[name];
            }
        }
    }
};

TEST(Instagib, EveryHitKillsAndAcesOutshootRookies) {
    AiMatch match(rules_of("instagib", {.mode = built_in_mode::teams, .seed = 3, .score_limit = 1000}));
    for (int i = 0; i < 8; ++i) match.add(i % 2 == 0 ? Skill::ace : Skill::rookie);
    Tally tally;
    tally.play(match, 120s);

    std::array<sim::Ship, 2> totals{};
    for (std::size_t i = 0; i < match.world.ships.size(); ++i) {
        totals[i % 2].shots += match.world.ships[i].shots;
        totals[i % 2].hits += match.world.ships[i].hits;
    }
    const auto& [aces, rookies] = totals;
    EXPECT_GT(tally.kills["railgun"], 30);
    EXPECT_EQ(tally.hits["railgun"], tally.kills["railgun"]);
    EXPECT_LT(tally.kills["collision"], tally.kills["railgun"] / 10);
    EXPECT_GT(aces.hits * 3, aces.shots);
    EXPECT_GT(aces.hits, rookies.hits * 3 / 2);
    EXPECT_GT(rookies.shots, 0U);
}

TEST(Loadouts, PilotsCarryEverythingOnOfferAndATenderKeepsItsBeam) {
    const sim::Content& content = *built_in_pack().content;
    std::set<std::string> carried;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const Pilot pilot(Skill::rookie, seed);
        const sim::ShipStatus ship{.ship_class = pilot.favourite_class(content),
                                   .loadout = pilot.favourite_loadout(content)};
        EXPECT_NE(gun_of(content, ship, false), gun_of(content, ship, true));
        EXPECT_EQ(can_repair(content, ship), content[ship.ship_class].name == "tender");
        carried.insert({content[gun_of(content, ship, true)].name, content[ordnance_of(content, ship).value()].name,
                        utility_of(content, ship).name});
    }
    EXPECT_EQ(carried.size(), 7 + 4 + content.utilities.size());
}

TEST(Support, AiTendersEarnByRepairingTheirTeam) {
    AiMatch match(built_in_rules({.mode = built_in_mode::teams, .seed = 2, .score_limit = 1000}));
    const ClassId tender = sim::find_class(*match.rules.content, "tender").value();
    for (int i = 0; i < 12; ++i) match.add(Skill::veteran, Orders::fight, i < 4 ? tender : ClassId{});
    Tally tally;
    tally.play(match, 60s);
    EXPECT_GT(tally.hits["mender"], 50);
    for (std::size_t i = 0; i < match.world.ledgers.size(); ++i)
        EXPECT_EQ(match.world.ledgers[i].earnings[index_of(sim::Job::repair)].raw_points > 0, i < 4) << i;
}

TEST(Arsenal, EveryWeaponIsPutToItsUse) {
    AiMatch match(rules_of("arsenal", {.mode = built_in_mode::teams, .seed = 5, .score_limit = 1000}));
    const std::size_t classes = match.rules.content->classes.size();
    for (std::size_t i = 0; i < 24; ++i)
        match.add(Skill::veteran, Orders::fight, static_cast<ClassId>(i / 2 % classes));
    Tally tally;
    tally.play(match, 150s);
    for (const char* name : {"scatter", "lance", "ion", "mender"}) EXPECT_GT(tally.hits[name], 50) << name;
    EXPECT_GT(tally.hits["mine"], 3);

    // Those that are already on their way when the shield falls cannot be helped.
    EXPECT_LT(tally.wasted["ion"], tally.hits["ion"]);
}

TEST(Arsenal, AnAlertPilotFliesRoundAMineInItsWay) {
    int set_off = 0;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        AiMatch match(rules_of("arsenal", {.seed = seed}));
        // Neither is a tender, whose own mines would count.
        match.add(Skill::ace, Orders::fight, static_cast<ClassId>(seed % 3));
        match.add(Skill::ace, Orders::fight, ClassId{});
        match.advance(4s);
        const sim::Flight& flight = match.world[ShipId{0}].flight;
        const WeaponId mine = sim::find_named<WeaponId>(match.rules.content->weapons, "mine").value();
        teleport(match.world, ShipId{0}, y_axis * 9000_fx);
        teleport(match.world, ShipId{1}, flight.pose.position + forward_of(flight.pose.orientation) * 2500_fx);
        match.world[ShipId{0}].flight.cruise_charge = 0;
        match.world[ShipId{0}].flight.velocity = forward_of(flight.pose.orientation) * 250_fx;
        sim::add_object(match.world, {.kind = sim::ContactKind::mine,
                                      .type = static_cast<std::uint8_t>(mine),
                                      .owner = EntityId{1},
                                      .pose = {flight.pose.position + forward_of(flight.pose.orientation) * 800_fx},
                                      .due = match.world.tick + Ticks(30s)});
        Tally tally;
        tally.play(match, 4s);
        set_off += tally.hits["mine"];
    }
    EXPECT_EQ(set_off, 0);
}

}  // namespace
}  // namespace farplane::pilot
