#include <gmock/gmock.h>

#include <functional>

#include "client/bots/compare/comparison_output.hpp"
#include "client/bots/json/report_json.hpp"
#include "shared/math/random.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// From a table of Student's t.
TEST(Statistics, TLimitsAreThoseOfTheTables) {
    EXPECT_NEAR(student_t_limit(1, 0.05), 12.706, 0.001);
    EXPECT_NEAR(student_t_limit(2, 0.01), 9.925, 0.001);
    EXPECT_NEAR(student_t_limit(5, 0.05), 2.571, 0.001);
    EXPECT_NEAR(student_t_limit(8, 0.01), 3.355, 0.001);
}

// Winsorised, these are 2 2 3 4 4, whose squares about their mean sum to 4. The error is sqrt(4 / (3 * 2)).
TEST(Statistics, ATrimmedMeanIgnoresAWildSample) {
    const Estimate estimate = trimmed_mean({4, 1000, 2, 1, 3}, 0.05);
    EXPECT_EQ(estimate.value, 3);
    EXPECT_NEAR(estimate.margin, 4.303 * 0.8165, 0.001);
}

TEST(Statistics, AnUnevenSplitIsAsLikelyAsCoinsMakeIt) {
    EXPECT_DOUBLE_EQ(chance_of_split(0, 6), 2.0 / 64);
    EXPECT_DOUBLE_EQ(chance_of_split(9, 1), 22.0 / 1024);
    EXPECT_EQ(chance_of_split(0, 0), 1);
    EXPECT_NEAR(chance_of_split(4902, 5098), 0.05, 0.001);
}

// A second of ten bots that are served in full, by a server whose ticks take this long.
Period good_second(double tick_ms, double generator_cost = 1) {
    Period period{.length = 1s};
    Counts& counts = period.measured.counts;
    counts.playing_us = counts.snapshots_due_us = 10'000'000;
    counts.loss_up_readings = 10;
    counts.snapshots = counts.snapshots_sent = 300;
    counts.down_bytes = 100'000;
    counts.generator_cpu_us = static_cast<std::uint64_t>(10'000 * generator_cost);
    period.measured.generator_late.add(1ms, 300);
    period.measured.server_tick.add(std::chrono::round<Duration>(1ms * tick_ms), 300);
    return period;
}

Report run_of(const std::function<Period(int second)>& second, int stages = 1) {
    Report report{.runs = {1},
                  .servers = {{.address = "game:32000", .mode = "teams"}},
                  .own_host = "192.0.2.7",
                  .scenario = "fight"};
    report.groups = {{"all", 10, "fight", "unimpaired"}};
    for (int at = 0; at < 30 * stages; ++at) {
        if (at % 30 == 0) report.stages.push_back({"stage " + std::to_string(at / 30 + 1), 10, {}, 1s * at});
        const Period period = second(at);
        report.total.append(period);
        report.stages.back().period.append(period);
        report.series.add(1s * at, period);
    }
    report.total.measured.counts.joined = 10;
    return report;
}

Report steady_run(double tick_ms, double generator_cost = 1) {
    return run_of([=](int) { return good_second(tick_ms, generator_cost); });
}

std::vector<std::string> rows_that_are(Change change, const Comparison& comparison) {
    std::vector<std::string> names;
    for (const Difference& difference : comparison.differences) {
        if (difference.change == change) names.push_back(difference.name());
    }
    return names;
}

// Each run has up to 3% of luck, each second is up to 10% off, and one second in thirty takes three times as long.
TEST(Compare, TellsASlowdownFromNoise) {
    Random random(7);
    const auto noisy_run = [&](double tick_ms) {
        const double luck = 1 + random.between(-30, 30) / 1000.0;
        const int wild_second = random.between(0, 29);
        return run_of([&](int at) {
            const double spike = at == wild_second ? 3 : 1;
            return good_second(tick_ms * luck * spike * (1 + random.between(-100, 100) / 1000.0));
        });
    };
    for (int pair = 0; pair < 10; ++pair) {
        const Report base = noisy_run(2);
        EXPECT_FALSE(compare_reports(base, noisy_run(2)).is_worse()) << pair;
        EXPECT_THAT(rows_that_are(Change::worse, compare_reports(base, noisy_run(2.5))),
                    ElementsAre("server_tick_ms.mean"))
            << pair;
    }
}

TEST(Compare, AChangeMustBeBeyondBothTheToleranceAndTheNoise) {
    const Comparison slight = compare_reports(steady_run(2), steady_run(2.1));
    EXPECT_FALSE(slight.is_worse());
    EXPECT_THAT(rows_that_are(Change::slight, slight), Contains("server_tick_ms.mean"));
    EXPECT_TRUE(compare_reports(steady_run(2), steady_run(2.1), 0.02).is_worse());
    EXPECT_FALSE(
        compare_reports(steady_run(2), run_of([](int at) { return good_second(at % 4 < 2 ? 4 : 1); })).is_worse());

    const Comparison faster = compare_reports(steady_run(2), steady_run(1.5));
    EXPECT_FALSE(faster.is_worse());
    EXPECT_THAT(rows_that_are(Change::better, faster), ElementsAre("server_tick_ms.mean"));
}

TEST(Compare, AllowsForTheSpeedOfAMachineThatTheBotsShare) {
    const auto is_worse = [](const char* own_host, Report next) {
        Report base = steady_run(2);
        base.own_host = next.own_host = own_host;
        return compare_reports(base, next).is_worse();
    };
    EXPECT_FALSE(is_worse("127.0.0.1", steady_run(2.6, 1.3)));
    EXPECT_TRUE(is_worse("127.0.0.1", steady_run(2, 0.8))) << "a faster machine hides nothing";
    EXPECT_TRUE(is_worse("192.0.2.7", steady_run(2.6, 1.3))) << "another machine's speed is no excuse";
    EXPECT_TRUE(is_worse("127.0.0.1", run_of([](int) {
                             Period period = good_second(2.6, 1.3);
                             period.measured.counts.down_bytes = 108'000;
                             return period;
                         })))
        << "nor are bots that were sent more";
}

TEST(Compare, FindsAStageThatAloneGotWorse) {
    const Report base = run_of([](int) { return good_second(2); }, 4);
    const Report next = run_of([](int at) { return good_second(at / 30 == 2 ? 2.6 : 2); }, 4);
    EXPECT_THAT(rows_that_are(Change::worse, compare_reports(base, next)),
                ElementsAre("server_tick_ms.mean{stage=stage 3}"));
}

TEST(Compare, DropsAndAnOutageAreWorse) {
    Report next = steady_run(2);
    next.total.measured.counts.dropped = 1;
    EXPECT_FALSE(compare_reports(steady_run(2), next).is_worse());
    next.total.measured.counts.dropped = 8;
    EXPECT_THAT(rows_that_are(Change::worse, compare_reports(steady_run(2), next)), ElementsAre("dropped"));

    Report cut = steady_run(2);
    cut.series.slices.resize(2);
    cut.stages[0].period.length = 2s;
    cut.stopped_early = "there had been an outage";
    const Comparison comparison = compare_reports(steady_run(2), cut);
    EXPECT_TRUE(comparison.is_worse());
    EXPECT_THAT(comparison_junit(comparison), HasSubstr("failures=\"1\""));
}

TEST(Compare, RefusesRunsOfAnotherLoadAndSaysWhy) {
    const auto error = [](const std::function<void(Report&)>& change) {
        Report next = steady_run(2);
        change(next);
        return error_text([&] { (void)compare_reports(steady_run(2), next); });
    };
    EXPECT_EQ(error([](Report& r) { r.stages[0].count = 20; }),
              "the number of bots differs: 10 in the base run, and 20 in the new one");
    EXPECT_THAT(error([](Report& r) { r.stages[0].period.length = 1min; }), HasSubstr("the length differs: 30s"));
    EXPECT_THAT(error([](Report& r) { r.stages.emplace_back(); }), HasSubstr("the number of stages differs"));
    EXPECT_THAT(error([](Report& r) { r.groups[0].link = "loss 5%"; }),
                HasSubstr("\"fight, link loss 5%\" in the new one"));
    EXPECT_THAT(error([](Report& r) { r.servers[0].mode = "assault"; }), HasSubstr("the mode differs"));
    EXPECT_THAT(error([](Report& r) { r.servers.emplace_back(); }), HasSubstr("the number of servers differs"));
    EXPECT_THAT(error([](Report& r) { r.total.measured.counts.playing_us /= 2; }),
                HasSubstr("the mean number playing differs"));
    EXPECT_THAT(error([](Report& r) { r.total.measured.counts.playing_us *= 2; }),
                HasSubstr("skipped 50.00% of its load"));
    EXPECT_THAT(error([](Report& r) { r.series.slices.resize(3); }),
                HasSubstr("too short to tell a change from noise"));
    EXPECT_EQ(error([](Report& r) { r.interrupted = true; }), "the new run was interrupted");
    EXPECT_EQ(error([](Report& r) { r.capacity.emplace(); }), "only the new run is a capacity search");
    EXPECT_EQ(error([](Report& r) { r.servers[0].address = "staging:1"; }), "no error");
}

TEST(Compare, SearchesByWhatTheyFound) {
    const auto search = [](std::size_t players, Limit limit = Limit::overload) {
        Report report = steady_run(2);
        report.capacity = {.players = players, .limit = limit};
        return report;
    };
    EXPECT_FALSE(compare_reports(search(200), search(190)).is_worse());
    EXPECT_THAT(rows_that_are(Change::worse, compare_reports(search(200), search(160))), ElementsAre("capacity"));
    EXPECT_THAT(error_text([&] { (void)compare_reports(search(200), search(160, Limit::generator)); }),
                HasSubstr("the generator's limit"));
    EXPECT_THAT(error_text([&] { (void)compare_reports(search(200), search(160, Limit::none)); }),
                HasSubstr("no higher than its --count"));
}

TEST(Compare, ReportsOfTheFirstRelease) {
    const Report old = load_report(fs::path(REPORT_FIXTURES) / "two_bots_1.0.json");
    Report dearer = old;
    for (Period& slice : dearer.series.slices) slice.measured.counts.down_bytes *= 2;
    const Comparison same = compare_reports(old, old);
    EXPECT_THAT(rows_that_are(Change::worse, same), IsEmpty());
    EXPECT_THAT(comparison_html(same), HasSubstr("A report of 1.0 does not record"));
    EXPECT_THAT(rows_that_are(Change::worse, compare_reports(old, dearer)), ElementsAre("down_kbit_per_bot"));
}

// Five good seconds, and then those that `spoil` has changed.
std::optional<Bottleneck> bottleneck_after(const std::function<void(Measurements&, int second)>& spoil,
                                           double simulated_loss = 0) {
    Report report = run_of([&](int at) {
        Period period = good_second(2);
        if (at >= 5) spoil(period.measured, at);
        return period;
    });
    report.groups[0].loss = simulated_loss;
    return bottleneck_of(report);
}

TEST(Bottleneck, IsWhatRanShortFirst) {
    const auto lose = [](Measurements& measured, int) { measured.counts.snapshots_missing = 30; };
    const auto starve = [](Measurements& measured, int) { measured.counts.snapshots_sent = 150; };
    const auto lag = [](Measurements& measured, int) { measured.generator_late.add(90ms, 10); };
    const auto strain = [](Measurements& measured, int) { measured.server = {.watched_us = 100, .load_us = 95}; };
    EXPECT_EQ(bottleneck_after(lose).value().resource, Resource::bandwidth);
    EXPECT_EQ(bottleneck_after(starve).value().resource, Resource::cpu);
    EXPECT_EQ(bottleneck_after(lag).value().resource, Resource::generator);
    EXPECT_THAT(bottleneck_after(strain).value().evidence, HasSubstr("its load was 95.00%"));
    const auto queue_up = [](Measurements& measured, int) {
        measured.counts.snapshots_sent = 290;
        measured.counts.limited_readings = 7;
    };
    EXPECT_EQ(bottleneck_after(queue_up).value().resource, Resource::bandwidth) << "a growing queue looks like a stall";
    EXPECT_FALSE(bottleneck_after(lose, 0.1)) << "that loss was asked for";

    const std::optional<Bottleneck> first = bottleneck_after([&](Measurements& measured, int at) {
        if (at == 5) lag(measured, at);
        if (at >= 8) measured.counts.limited_readings = 5;
        if (at >= 15) starve(measured, at);
    });
    EXPECT_EQ(first.value().resource, Resource::bandwidth);
    EXPECT_EQ(first.value().at, 8s);
    EXPECT_EQ(first.value().playing, 10);
}

}  // namespace
}  // namespace farplane::bots
