#include <gmock/gmock.h>

#include "server/match/debrief/round_review.hpp"
#include "shared/sim/combat/armament.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;
using sight::AccoladeKind;
using testing::ElementsAre;
using testing::Field;

// Wings with even numbers are red's.
Standing line(std::uint32_t id, const std::string& name, std::uint16_t wing, sim::Score score) {
    return {.entry = {.name = name, .team = sim::team_of(WingId{wing}), .score = score, .wing = WingId{wing}},
            .stats = {.id = ParticipantId{id}}};
}

TEST(RoundReview, RanksWithinTheTeamAndFindsTheNemesisTheAwardsAndTheWingsPart) {
    std::vector<Standing> standings{line(1, "Gone", 1, {20, 20, 0}), line(2, "Bob", 1, {9, 9, 1}),
                                    line(3, "Amy", 2, {5, 2, 0}),    line(4, "Ann", 0, {2, 1, 5}),
                                    line(5, "Ada", 0, {2, 1, 5}),    line(6, "Abe", 2, {1, 0, 0})};
    standings[0].left = true;
    standings[2].stats.shots = standings[2].stats.hits = 49;
    standings[3].stats.shots = 50;
    standings[3].stats.hits = 20;
    standings[4].stats.earnings[index_of(sim::Job::repair)].raw_points = (1.5_fx).raw;
    std::vector<Kill> kills;
    for (const std::uint32_t killer : {2U, 1U, 1U, 2U, 99U, 99U, 99U})
        kills.push_back({ParticipantId{killer}, ParticipantId{4}});
    kills.push_back({ParticipantId{1}, ParticipantId{5}});

    const RoundReview review(standings, kills);
    const sight::Debrief ann = review.debrief_of(ParticipantId{4}).value();
    const sight::Debrief ada = review.debrief_of(ParticipantId{5}).value();
    EXPECT_EQ(ann.placing, (sight::Placing{2, 4}));
    EXPECT_EQ(ada.placing, (sight::Placing{2, 4}));
    EXPECT_EQ(ann.nemesis, "Gone");
    EXPECT_EQ(ann.deaths_to_nemesis, 2);
    EXPECT_EQ(ada.deaths_to_nemesis, 1);
    EXPECT_THAT(ann.accolades, ElementsAre(sight::Accolade{AccoladeKind::points, "Bob", 9},
                                           sight::Accolade{AccoladeKind::kills, "Bob", 9},
                                           sight::Accolade{AccoladeKind::accuracy, "Ann", 40, true},
                                           sight::Accolade{AccoladeKind::repairs, "Ada", 15}));
    EXPECT_EQ(ann.wing.placing, (sight::Placing{2, 2}));
    EXPECT_EQ(ann.wing.percent_of_team, 40);
    EXPECT_THAT(ann.wing.members,
                ElementsAre(Field(&sight::WingScore::name, "Ann"), Field(&sight::WingScore::name, "Ada")));
    EXPECT_EQ(review.debrief_of(ParticipantId{1}), std::nullopt);
}

TEST(Debriefs, APlayerIsToldTheirOwnStandingDuringARoundAndAllOfItOnceAtItsEnd) {
    MatchSettings settings = MatchRig::endless();
    settings.rotation = {{.mode = built_in_mode::teams}};
    settings.fill = 6;
    settings.round.time_limit = 40s;
    settings.round.results = 2s;
    MatchRig rig(settings);
    RigPlayer& ann = rig.join("Ann", {.latency = 60ms, .loss = 0.05});
    const RigPlayer& watcher = rig.connect({.name = "Watcher", .spectate = true});
    ann.fly_with_ai(pilot::Skill::ace, 1);

    ASSERT_TRUE(rig.run_until([&] { return rig.match.round_status().phase == sim::Phase::results; }, 60s));
    const std::vector<Standing> standings = rig.match.standings();
    const Standing& standing = *std::ranges::find(standings, "Ann", [](const Standing& one) { return one.entry.name; });
    const Team winners = rig.match.round_status().winning_team;
    rig.run(19s);

    ASSERT_THAT(ann.debriefs, testing::SizeIs(4));
    const sight::Debrief& last = ann.debriefs[2];
    EXPECT_FALSE(ann.debriefs[1].is_final());
    EXPECT_EQ(ann.debriefs[0].id, last.id);
    EXPECT_NE(ann.debriefs[3].id, last.id);
    EXPECT_EQ(last.mode, "teams");
    EXPECT_EQ(last.outcome == sight::Outcome::won, winners == standing.entry.team);
    EXPECT_EQ(last.own.score, standing.entry.score);
    EXPECT_EQ(last.own.hits, standing.stats.hits);
    EXPECT_GT(last.own.damage_dealt, 0);
    EXPECT_EQ(last.wing.members.size(), 3U);
    EXPECT_THAT(watcher.debriefs, testing::IsEmpty());
}

TEST(Loadouts, AClientPredictsItsOwnExactlyKeepsItOverARoundAndOthersSeeItsGun) {
    MatchRig rig;
    const sim::Content& content = *rig.match.rules().content;
    const ClassId interceptor = sim::find_class(content, "interceptor").value();
    constexpr sim::Loadout chosen{.gun = 3, .second_gun = 2, .ordnance = 1, .utility = 1};
    RigPlayer& ann =
        rig.connect({.name = "Ann", .choices = {.ship_class = interceptor, .loadout = chosen}}, {.latency = 80ms});
    const RigPlayer& bob = rig.join("Bob");
    rig.run(1s);
    rig.match.next_round();
    rig.run(1s);
    ann.steer = [](session::Session&) {
        return sim::Input{.pitch = 60, .throttle = 127, .fire = true, .boost = true, .second_gun = true};
    };
    const session::SessionTotals before = ann.session->totals();
    rig.run(10s);

    const sim::ShipStatus& status = ann.session->sight().own->status;
    EXPECT_EQ(status.loadout, chosen);
    EXPECT_EQ(utility_of(content, status).name, "afterburner");
    EXPECT_GT(ann.session->totals().predictions, before.predictions + 250);
    EXPECT_EQ(ann.session->totals().prediction_misses, before.prediction_misses);

    const auto sees_her_lance = [&] {
        const sight::Contact* seen = sight::find_contact(bob.session->sight(), entity_of(ann.ship()));
        return seen && seen->flags.firing && content[gun_at(content[interceptor], seen->flags.gun)].name == "lance";
    };
    EXPECT_TRUE(rig.run_until(sees_her_lance));
}

}  // namespace
}  // namespace farplane::match
