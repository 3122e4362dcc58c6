#include <gmock/gmock.h>

#include "client/bots/measure/outlook.hpp"
#include "client/bots/measure/server_scrape.hpp"
#include "client/bots/plan/bot_plan.hpp"
#include "client/bots/plan/start_time.hpp"
#include "client/bots/report/summary.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

Period with_acks(Duration delay, std::uint64_t count) {
    Period period{.length = 1s};
    period.measured.input_ack.add(delay, count);
    return period;
}

TEST(Histogram, PercentilesAreWithinOnePercentOfSortedSamples) {
    Random random(3);
    Histogram histogram;
    std::vector<std::int64_t> samples(10'000);
    for (std::int64_t& micros : samples) {
        micros = random.below(1U << random.between(1, 30));
        histogram.add(1us * micros);
    }
    std::ranges::sort(samples);
    for (std::size_t percent = 1; percent <= 100; ++percent) {
        const auto exact = static_cast<double>(samples[percent * 100 - 1]);
        const auto found = static_cast<double>(histogram.percentile(static_cast<double>(percent) / 100).count());
        EXPECT_NEAR(found, exact, exact / 100) << percent;
    }
    EXPECT_EQ(histogram.max().count(), samples.back());

    Histogram copy;
    for (const auto& [value, count] : histogram.bins()) copy.add(value, count);
    EXPECT_EQ(copy, histogram);
}

TEST(Histogram, AStallCountsEverythingThatFellDueDuringIt) {
    Histogram gaps;
    for (int i = 0; i < 90; ++i) gaps.add_stall(101ms, 100ms);
    gaps.add_stall(1s, 100ms);
    EXPECT_EQ(gaps.count(), 100);
    EXPECT_NEAR(static_cast<double>(gaps.percentile(0.95).count()), 500'000, 5'000);
}

TEST(Threshold, ComparesAsWritten) {
    Period period = with_acks(80ms, 1);
    period.measured.counts.predictions = 200;
    period.measured.counts.prediction_misses = 1;
    for (const char* text : {"input_ack_ms.p99<100", " Input_Ack_ms.P99.9 <= 80ms", "input_ack_ms.max>=80",
                             "dropped==0", "prediction_miss_rate<1%", "prediction_miss_rate>0.004", "overloaded==0"}) {
        EXPECT_TRUE(parse_threshold(text).holds(period)) << text;
    }
    for (const char* text : {"input_ack_ms.p50<80", "kills>0", "prediction_miss_rate<0.5%"}) {
        EXPECT_FALSE(parse_threshold(text).holds(period)) << text;
    }
}

TEST(Threshold, FailsWithoutSamples) {
    for (const char* text : {"join_ms.p99<100", "join_ms.p99>0", "hit_rate<1", "down_kbit_per_bot<999"}) {
        EXPECT_FALSE(parse_threshold(text).holds(Period{.length = 1s})) << text;
    }
}

TEST(Threshold, MistakesAreNamed) {
    const auto error = [](const char* text) { return error_text([&] { (void)parse_threshold(text); }); };
    EXPECT_EQ(error("input_ak_ms.p99<1"), R"(unknown metric "input_ak_ms.p99" (did you mean "input_ack_ms"?))");
    EXPECT_THAT(error("join_ms<1"), HasSubstr("needs a percentile or the maximum, as in join_ms.p99"));
    EXPECT_THAT(error("join_ms.p999<1"), HasSubstr("\"join_ms.p999\" needs"));
    EXPECT_THAT(error("kills.p99<1"), HasSubstr("did you mean \"kills\""));
    EXPECT_THAT(error("dropped=0"), HasSubstr("has no <, <=, >, >= or =="));
    EXPECT_THAT(error("join_ms.max<2s"), HasSubstr("\"2s\", is not a number of milliseconds"));
    EXPECT_THAT(error("dropped<1%"), HasSubstr("is not a number"));
    EXPECT_THAT(error("dropped<nan"), HasSubstr("is not a number"));
    EXPECT_THAT(error("loss_down<5"), HasSubstr("did you mean 5%?"));
}

TEST(Threshold, ChoosesGroupsInTheSpellingsOfOtherTools) {
    Period period = with_acks(1s, 1);
    period.by_group["Slow, far"] = with_acks(300ms, 1).measured;
    period.by_group["fast"] = with_acks(20ms, 1).measured;
    for (const char* text : {"input_ack_ms.max{group=fast}<400", "input_ack_ms{group:Fast}.max < 400",
                             "input_ack_ms.max{ group = \"fast\" }<400"}) {
        EXPECT_EQ(parse_threshold(text).text, "input_ack_ms.max{group=fast}<400") << text;
        EXPECT_EQ(parse_threshold(text).value(period), 20) << text;
    }
    const Threshold quoted = parse_threshold("input_ack_ms.max{group=\"slow, far\"}<400");
    EXPECT_EQ(parse_threshold(quoted.text).value(period), 300);
    EXPECT_EQ(parse_threshold("input_ack_ms.max{group!=fast}<400").value(period), 300);
    EXPECT_NEAR(*parse_threshold("input_ack_ms.mean{group!=other}<400").value(period), 160, 1.6);
}

TEST(Threshold, MistakesInItsBracesAreNamed) {
    const Scenario scenario{.groups = {{.name = "slow"}}, .stages = {{.name = "rush"}}};
    const auto error = [&](const char* text) {
        return error_text([&] { check_names(parse_threshold(text), scenario); });
    };
    EXPECT_EQ(error("dropped{group=SLOW,stage=rush}==0"), "no error");
    EXPECT_EQ(error("dropped{group=slwo}==0"),
              R"(dropped{group=slwo}==0: there is no group "slwo" (did you mean "slow"?))");
    EXPECT_THAT(error("dropped{stage!=calm}==0"), HasSubstr("there is no stage \"calm\""));
    EXPECT_THAT(error("dropped{stage!=rush}==0"), HasSubstr("it leaves out every stage"));
    EXPECT_THAT(error("dropped{gruop=slow}==0"), HasSubstr("did you mean \"group\""));
    EXPECT_THAT(error("generator_cores{group=slow}<1"), HasSubstr("is not measured for each group"));
    for (const char* text : {"dropped{}==0", "dropped{slow}==0", "dropped{group=}==0", "dropped{group=slow==0",
                             "dropped{group=\"slow}==0", "dropped{group=slow}{stage=rush}==0", "dropped{"}) {
        EXPECT_THAT(error(text), HasSubstr("write what is in the braces like")) << text;
    }
}

// A bot has 30 snapshots a second, so these 30 bad ones are 1% of 100 seconds' worth.
TEST(Outlook, AThresholdIsLostWhenNoFlawlessRemainderWouldSaveIt) {
    Period so_far{.length = 1s};
    so_far.measured.snapshot_gap.add(500ms, 30);
    so_far.measured.counts.snapshots_missing = 30;
    so_far.measured.counts.dropped = 1;
    so_far.measured.counts.joined = 5;
    const auto recovers = [&](const char* text, Remainder remainder) {
        return can_recover(parse_threshold(text), so_far, remainder);
    };
    for (const char* text : {"snapshot_gap_ms.p99<100", "loss_down<1%"}) {
        EXPECT_TRUE(recovers(text, {.bot_seconds = 100})) << text;
        EXPECT_FALSE(recovers(text, {.bot_seconds = 85})) << text;
    }
    for (const char* text : {"dropped==0", "dropped<1", "snapshot_gap_ms.max<100", "loss_down==0", "joined>=8"})
        EXPECT_FALSE(recovers(text, {.bot_seconds = 1e6, .newcomers = 2})) << text;
    for (const char* text : {"kills>0", "dropped==2", "joined==7", "join_ms.p99<1", "playing>3"}) {
        EXPECT_TRUE(recovers(text, {.bot_seconds = 1, .newcomers = 2})) << text;
        EXPECT_FALSE(recovers(text, {})) << text;
    }
}

TEST(ServerScrape, GivesWhatTheServerDidBetweenTwo) {
    const ServerScrape earlier = parse_scrape(
        "# HELP farplane_ticks_total Ticks 1\nfarplane_ticks_total 600\n"
        "process_cpu_seconds_total 1.5\n"
        "farplane_tick_stage_seconds_total{stage=\"receive\"} 1\n",
        Time(10s));
    const ServerScrape later = parse_scrape(
        "farplane_ticks_total 700\nfarplane_skipped_ticks_total 20\n"
        "farplane_late_ticks_total 10\nprocess_cpu_seconds_total 2.5\n"
        "farplane_load_ratio 0.9\nfarplane_cpu_limit_cores 2\n"
        "farplane_tick_stage_seconds_total{stage=\"receive\"} 1.24e0",
        Time(12s));
    Period period;
    period.measured.server = counts_between(earlier, later);
    const Period seen_once = period;
    period.add_concurrent(seen_once);
    EXPECT_EQ(value_of("server_cores", period), 0.5);
    EXPECT_EQ(value_of("server_cores_allowed", period), 2);
    EXPECT_EQ(text_of("server_load", period), "90.00%");
    EXPECT_EQ(value_of("server_late_tick_rate", period), 0.25);
    EXPECT_DOUBLE_EQ(*tick_stage_metric("receive").value(period), 2);

    EXPECT_EQ(counts_between(later, parse_scrape("farplane_ticks_total 5\n", Time(13s))).watched_us, 0)
        << "it restarted";
    EXPECT_THAT(error_text<Failure>([] { (void)parse_scrape("<html>", {}); }),
                HasSubstr("not the metrics of a Farplane server"));
}

TEST(Metrics, RatesFollowFromCounts) {
    Period period{.length = 10s};
    period.measured.counts.playing_us = 40'000'000;
    period.measured.counts.down_bytes = 500'000;
    period.measured.counts.snapshots = 95;
    period.measured.counts.snapshots_missing = 5;
    EXPECT_DOUBLE_EQ(*value_of("playing", period), 4);
    EXPECT_DOUBLE_EQ(*value_of("down_kbit_per_bot", period), 100);
    EXPECT_DOUBLE_EQ(*value_of("down_mbit", period), 0.4);
    EXPECT_EQ(text_of("loss_down", period), "5.00%");
}

TEST(TimeSeries, KeepsItsSizeAndEverySample) {
    TimeSeries series;
    for (auto at = 0s; at < 10h; ++at) series.add(at, with_acks(1ms, 1));
    EXPECT_EQ(series.interval, 512s);
    EXPECT_EQ(series.slices.size(), 71);
    EXPECT_EQ(series.slices.front().length, 512s);
    EXPECT_EQ(series.slices.back().measured.input_ack.count(), 36'000 % 512);
}

// Runs a search against a server whose trials `play` makes up.
Capacity search(std::size_t most, const std::function<void(Trial&)>& play) {
    CapacitySearch search(most, {parse_threshold("input_ack_ms.p99<=300")}, "10.1.2.3");
    for (int step = 0; const auto count = search.next(); ++step) {
        EXPECT_LT(step, 16);
        Trial trial{*count, *count, {}, with_acks(1ms, 1)};
        play(trial);
        search.judge(trial);
    }
    return search.result();
}

TEST(CapacitySearch, ClosesInOnOverload) {
    const Capacity found = search(2048, [](Trial& trial) { trial.held = with_acks(1ms * trial.asked, 1); });
    EXPECT_EQ(found.limit, Limit::overload);
    EXPECT_THAT(found.players, testing::AllOf(testing::Le(300), testing::Ge(285)));
    EXPECT_EQ(value_of("input_ack_ms.max", found.at_capacity), found.players);
    EXPECT_THAT(found.why, HasSubstr("input_ack_ms.p99<=300 broke"));
    EXPECT_EQ(search(100, [](Trial& trial) { trial.held = with_acks(1s, 1); }).players, 0);
}

TEST(CapacitySearch, IsNotMisledByALuckyOrAnUnluckyShortTrial) {
    const auto found_with = [](std::size_t fluke, std::size_t truth) {
        CapacitySearch search(2048, {parse_threshold("input_ack_ms.p99<=300")}, "");
        while (const std::optional<std::size_t> count = search.next()) {
            const bool is_fluke = *count == fluke && !search.is_verifying();
            search.judge({*count, *count, {}, with_acks((*count <= truth) != is_fluke ? 1ms : 1000ms, 1)});
        }
        return search.result().players;
    };
    EXPECT_THAT(found_with(32, 100), testing::AllOf(testing::Ge(96), testing::Le(100)));
    EXPECT_THAT(found_with(128, 100), testing::AllOf(testing::Ge(96), testing::Le(100)));
}

TEST(CapacitySearch, TellsOtherLimitsFromOverload) {
    const Capacity full = search(2048, [](Trial& trial) {
        trial.playing = std::min<std::size_t>(trial.asked, 100);
        if (trial.asked > 100) trial.refusals["address_limit"] = {1, "too many"};
    });
    EXPECT_EQ(full.limit, Limit::configured);
    EXPECT_EQ(full.players, 100);
    EXPECT_THAT(full.why, HasSubstr("--trusted 10.1.2.3"));

    const Capacity late = search(2048, [](Trial& trial) { trial.held.overloaded = trial.asked > 64; });
    EXPECT_EQ(late.limit, Limit::generator);
    Report report;
    report.total.measured.counts.joined = 128;
    report.capacity = late;
    EXPECT_THAT(summary_text(summarise(report)), HasSubstr("Capacity: at least 64 players"));

    const Capacity bound = search(100, [](Trial&) {});
    EXPECT_EQ(bound.limit, Limit::none);
    EXPECT_EQ(bound.players, 100);
}

TEST(Scenario, ReadsStagesGroupsAndLinks) {
    const ScratchFolder folder;
    Scenario scenario = load_scenario(folder.write("mix.toml", R"(thresholds = ["dropped==0"]
        group = [{weight = 3, loss = 0.05}, {behaviour = "Idle", latency = "80ms"}]
        stage = [{count = 10, duration = "10s", ramp = "4s"}, {count = 40, duration = "20s"}, {duration = "10s", say = "hi"}])"),
                                      {.link = {.latency = 10ms}});
    EXPECT_EQ(scenario.groups[0].link, (net::LinkConditions{.latency = 10ms, .loss = 0.05}));
    EXPECT_EQ(scenario.groups[1].link, (net::LinkConditions{.latency = 80ms}));
    EXPECT_EQ(scenario.groups[1].behaviour, Behaviour::idle);
    EXPECT_EQ(std::ranges::count(plan_bots(scenario.groups, 8), &scenario.groups[1], &BotPlan::group), 2);

    scale_count(scenario, 8);
    scale_duration(scenario, 4s);
    EXPECT_EQ(scenario.stages[0].count, 2);
    EXPECT_EQ(scenario.stages[0].ramp, 400ms);
    EXPECT_EQ(scenario.stages[2].count, 8);
    EXPECT_EQ(scenario.stages[2].duration, 1s);
}

TEST(Scenario, MistakesAreNamedWithTheirLine) {
    const ScratchFolder folder;
    const auto error = [&](const std::string& more) {
        const fs::path file = folder.write("s.toml", "[[stage]]\ncount = 4\nduration = \"5s\"\n" + more);
        return error_text([&] { (void)load_scenario(file, {}); });
    };
    EXPECT_THAT(error("rmap = \"1s\""), HasSubstr(R"(s.toml:4: unknown key "rmap" (did you mean "ramp"?))"));
    EXPECT_THAT(error("ramp = \"6s\""), HasSubstr("s.toml:4: \"ramp\" is longer than"));
    EXPECT_THAT(error("[[group]]\nlatency = 200"), HasSubstr("s.toml:5: \"200\" is not a duration"));
    EXPECT_THAT(error("[[group]]\nbehaviour = \"fihgt\""), HasSubstr("did you mean \"fight\""));
    EXPECT_THAT(error("[[group]]\nname = \" \""), HasSubstr("s.toml:5: \"name\" is empty"));
    const fs::path unnamed =
        folder.write("t.toml", "\nthresholds = ['dropped{group=slow}==0']\nstage = [{count = 1, duration = '1s'}]");
    EXPECT_THAT(error_text([&] { (void)load_scenario(unnamed, {}); }),
                HasSubstr("t.toml:2: dropped{group=slow}==0: there is no group"));
    EXPECT_THAT(error_text([] { (void)load_scenario("smok", {}); }), HasSubstr("did you mean \"smoke\""));
}

TEST(Scenario, EachThatShipsLoadsByName) {
    for (const char* name : {"smoke", "ramp", "crowd", "churn", "soak", "Event"}) {
        EXPECT_FALSE(load_scenario(name, {}).thresholds.empty()) << name;
    }
    EXPECT_EQ(peak_count(load_scenario("event", {})), 500);
}

TEST(StartTime, ReadsEachFormInUtc) {
    const Date start(1'801'405'800s);  // date -u -d @1801405800: 2027-01-31 14:30:00
    for (const char* text : {"14:30", "14:30:00", "2027-01-31T14:30:00Z", "2027-01-31 14:30", "1801405800"}) {
        EXPECT_EQ(parse_start_time(text, start - 1h), start) << text;
    }
    const auto error = [&](const char* text) { return error_text([&] { (void)parse_start_time(text, start); }); };
    EXPECT_EQ(error("14:29"), "14:29 was 1m ago (times are in UTC)");
    for (const char* text : {"soon", "15:", "25:00", "15:00pm", "2027-02-30 10:00", "2027-01-31T16:30:00+01:00", ""}) {
        EXPECT_THAT(error(text), HasSubstr("is not a time in UTC")) << text;
    }
}

}  // namespace
}  // namespace farplane::bots
