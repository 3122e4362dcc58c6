#include <gmock/gmock.h>

#include <array>

#include "server/match/recorder.hpp"
#include "shared/replay/replay.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::StartsWith;

const RotationEntry standard{.mode = built_in_mode::deathmatch};
const RotationEntry instagib{.mode = built_in_mode::deathmatch, .rule_set = "instagib"};
const RotationEntry arsenal{.mode = built_in_mode::deathmatch, .rule_set = "arsenal"};

MatchSettings playing(std::vector<RotationEntry> rotation, std::size_t fill = 0) {
    MatchSettings settings = MatchRig::endless();
    settings.rotation = std::move(rotation);
    settings.fill = fill;
    return settings;
}

const sim::Content& content_of(const RigPlayer& player) { return *player.session->sight().rules->content; }
const std::string& gun_of(const sim::Content& content) { return content[content.classes[0].guns[0]].name; }

// Every line of the roster can be looked up in the content that it is shown with.
void expect_a_whole_sight(const RigPlayer& player) {
    if (!player.session->has_sight()) return;
    const sight::Sight& sight = player.session->sight();
    for (const sight::RosterEntry& entry : *sight.roster) EXPECT_TRUE(sight.rules->content->has(entry.ship_class));
}

TEST(RuleSets, AStockClientPlaysInstagibAgainstTheAi) {
    MatchRig rig(playing({instagib}, 6));
    RigPlayer& ann = rig.join("Ann", {.latency = 60ms});
    ann.fly_with_ai(pilot::Skill::ace, 1);
    rig.run(90s);

    const session::SessionTotals& totals = ann.session->totals();
    EXPECT_GE(totals.kills, 5U);
    EXPECT_GE(totals.deaths, 1U);
    EXPECT_EQ(totals.hits, totals.kills);
    EXPECT_GT(totals.hits * 4, totals.shots);
    EXPECT_LT(totals.prediction_misses * 100, totals.predictions);
    EXPECT_THAT(ann.chat, ElementsAre(testing::Field(&sight::ChatLine::text, StartsWith("Instagib: Railguns"))));
}

TEST(RuleSets, AClientSeesItsMineArmAndCountsEachPelletAsAShot) {
    MatchRig rig(playing({arsenal}));
    const sim::Content& content = *rig.match.rules().content;
    RigPlayer& ann =
        rig.connect({.name = "Ann", .choices = {.ship_class = sim::find_class(content, "tender").value()}});
    RigPlayer& bob =
        rig.connect({.name = "Bob", .choices = {.ship_class = sim::find_class(content, "interceptor").value()}});
    rig.run(3s);
    ann.steer = [](session::Session&) { return sim::Input{.launch = true}; };
    bob.steer = [](session::Session&) { return sim::Input{.fire = true, .second_gun = true}; };

    const auto mines_armed = [&] {
        std::vector<bool> armed;
        for (const sight::Contact& contact : ann.session->sight().contacts) {
            if (contact.kind == sim::ContactKind::mine) armed.push_back(contact.flags.firing);
        }
        return armed;
    };
    rig.run(600ms);
    EXPECT_THAT(mines_armed(), ElementsAre(false));
    rig.run(750ms);
    EXPECT_THAT(mines_armed(), ElementsAre(true));
    EXPECT_EQ(bob.session->totals().shots, 3U * 9);
}

TEST(RuleSets, TheNextRoundsPackIsFetchedDuringTheResultsAndOnlyOnce) {
    MatchSettings settings = playing({standard, instagib});
    settings.round.time_limit = 2s;
    settings.round.results = 3s;
    MatchRig rig(settings);
    const RigPlayer& ann = rig.join("Ann", {.latency = 60ms});
    const session::SessionTotals& totals = ann.session->totals();
    const std::size_t both_packs =
        built_in_pack().bytes.size() + built_in_library()->find_rule_set("instagib")->pack->bytes.size();

    ASSERT_TRUE(rig.run_until([&] { return rig.match.rule_set() == "instagib"; }));
    EXPECT_EQ(totals.content_bytes, both_packs);
    rig.run(500ms);
    EXPECT_EQ(gun_of(content_of(ann)), "railgun");
    rig.run(5s);
    EXPECT_EQ(gun_of(content_of(ann)), "laser");
    rig.run(5s);
    EXPECT_EQ(gun_of(content_of(ann)), "railgun");
    EXPECT_EQ(totals.content_bytes, both_packs);
    EXPECT_EQ(totals.reconnects, 0U);
}

TEST(RuleSets, ARoundWaitsAWhileForASlowLinkWhichThenCatchesUp) {
    MatchSettings settings = playing({standard, instagib});
    settings.round.results = 1s;
    settings.round.time_limit = 40s;
    MatchRig rig(settings);
    rig.store.add(built_in_pack().hash, built_in_pack().bytes);
    const RigPlayer& ann = rig.join("Ann", {.bandwidth = 48'000});

    ASSERT_TRUE(rig.run_until([&] { return rig.match.round_status().phase == sim::Phase::over; }, 60s));
    const Time over = rig.now;
    ASSERT_TRUE(rig.run_until([&] { return rig.match.rule_set() == "instagib"; }));
    EXPECT_GT(rig.now - over, 3s);
    EXPECT_LT(rig.now - over, 11s);
    EXPECT_TRUE(rig.run_until([&] { return gun_of(content_of(ann)) == "railgun"; }, 35s));
    EXPECT_EQ(ann.session->totals().reconnects, 0U);
}

TEST(RuleSets, ChangesInQuickSuccessionLoseNobodyWhoIsInOrOnTheirWay) {
    MatchRig rig(playing({standard}, 12));
    rig.join("Ann", {.latency = 150ms, .loss = 0.03});
    rig.after_server = [&] { std::ranges::for_each(rig.players, expect_a_whole_sight); };
    for (const RotationEntry& entry : {arsenal, instagib, standard, arsenal, standard, instagib, arsenal}) {
        rig.connect({.name = "Late"}, {.latency = 40ms * rig.players.size()});
        rig.run(170ms);
        rig.match.queue_round(entry);
        rig.match.next_round();
    }
    rig.run(15s);
    for (const RigPlayer& player : rig.players) {
        ASSERT_TRUE(player.playing());
        EXPECT_EQ(content_of(player)[content_of(player).classes[1].guns[0]].name, "lance");
        EXPECT_EQ(player.session->totals().reconnects, 0U);
        EXPECT_TRUE(player.session->sight().own->status.alive);
    }
    EXPECT_THAT(rig.match.counters().offences, testing::Each(0));
}

TEST(Reload, AppliesFromTheNextRoundAndKeepsClassesAndQueuedRoundsByName) {
    MatchRig rig;
    const RigPlayer& ann = rig.join("Ann");
    const sim::Content& stock = *built_in_pack().content;
    ann.session->set_choices({.ship_class = sim::find_class(stock, "bomber").value()});
    rig.match.queue_round({.arena = sim::find_arena(stock, "thicket").value(), .rule_set = "arsenal"});

    const ScratchFolder mod;
    mod.write("ships/fighter.toml", "remove = true");
    mod.write("arenas/belt.toml", "remove = true");
    mod.write("rules/arsenal.toml", "remove = true");
    rig.match.change_library(library_with(std::array{mod.path()}));
    rig.run(1s);
    EXPECT_EQ(content_of(ann).classes.size(), 4U);
    EXPECT_EQ(rig.match.rules().arena().name, "belt");

    rig.match.next_round();
    rig.run(2s);
    const sight::Sight& sight = ann.session->sight();
    EXPECT_THAT(sim::names_of(content_of(ann).classes), ElementsAre("interceptor", "bomber", "tender"));
    EXPECT_EQ(content_of(ann)[sight.own->status.ship_class].name, "bomber");
    EXPECT_EQ(sight.rules->arena().name, "thicket");
    EXPECT_EQ(rig.match.rule_set(), "");
}

TEST(RuleSets, EachRoundOfAReplayHasItsOwnContentAndItsMines) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "match.fpr";
    {
        Recorder recorder({.path = file});
        MatchRig rig(playing({instagib, arsenal, standard}));
        rig.match.add_observer(recorder);
        RigPlayer& ann = rig.join("Ann");
        ann.steer = [](session::Session&) { return sim::Input{.launch = true}; };
        for (int round = 0; round < 3; ++round) {
            rig.run(1s);
            ann.session->set_choices({.ship_class = ClassId{3}});
            rig.run(2s);
            if (round < 2) rig.match.next_round();
        }
    }
    replay::Replay replay(file);
    std::vector<std::string> seen;
    for (const Duration start : replay.summary().round_starts) {
        replay.seek(start + 2500ms);
        const sight::Sight& sight = replay.sight();
        const sim::Content& content = *sight.rules->content;
        const bool has_mine = std::ranges::count(sight.contacts, sim::ContactKind::mine, &sight::Contact::kind) > 0;
        seen.push_back(gun_of(content) + " " + content[content.classes[1].guns[0]].name + (has_mine ? " mine" : ""));
    }
    EXPECT_THAT(seen, ElementsAre("railgun railgun", "laser lance mine", "laser needler"));
}

}  // namespace
}  // namespace farplane::match
