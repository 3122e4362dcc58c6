#include <gmock/gmock.h>

#include "client/bots/plan/scenario.hpp"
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
    EXPECT_EQ(std::ranges::count(assign_groups(scenario.groups, 8), &scenario.groups[1]), 2);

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
