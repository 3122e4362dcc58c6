#include "client/bots/report/verdict.hpp"

#include <gmock/gmock.h>

#include "client/bots/report/report_json.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/run/test_runner.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Whole runs against a real match, in memory and on the rig's clock.
struct LoadRun : testing::Test {
    static match::MatchSettings roomy() {
        match::MatchSettings settings = MatchRig::endless();
        settings.max_players = 64;
        return settings;
    }

    // The gate that the manual gives.
    void gate(std::size_t count, Duration length) {
        scenario.stages = {{.count = count, .duration = length}};
        scenario.thresholds = {parse_threshold("joined==" + std::to_string(count)), parse_threshold("dropped==0"),
                               parse_threshold("server_tick_ms.p99<16.6")};
    }

    void kill_server_at(Duration at) {
        rig.after_server = [this, at] {
            if (elapsed() >= at) rig.server_wakes = Time::max();
        };
    }

    // In each cycle, the server is frozen for all but the first `awake`.
    void freeze_server(Duration cycle, Duration awake) {
        const Duration phase = elapsed() % cycle;
        if (phase >= awake) rig.server_wakes = rig.now + cycle - phase;
    }

    Verdict run(void (TestRunner::*kind)(const Scenario&) = &TestRunner::play) {
        const BotContext context{.server = {MatchRig::address},
                                 .open_transport = [this](const net::LinkConditions& link, std::uint64_t) {
                                     return rig.network.client(link);
                                 }};
        BotScheduler scheduler(context, assign_groups(scenario.groups, peak_count(scenario)), 0, 1, rig.now);
        Time due;
        const auto step_bots = [&] {
            while (rig.now >= due && !is_generator_frozen()) due = scheduler.step([&] { return rig.now; });
            return false;
        };
        Console console(true);
        TestRunner runner({.now = [&] { return rig.now; },
                           .sleep_until = [&](Time time) { rig.run_until(step_bots, time - rig.now); },
                           .interrupted = [&] { return elapsed() >= interrupt_at; },
                           .for_each_scheduler = [&](const auto& job) { job(scheduler); }},
                          report, console);
        (runner.*kind)(scenario);
        return verdict_of(report);
    }

    Verdict search(std::size_t most) {
        scenario.stages = {{.count = most, .duration = 3s}};
        return run(&TestRunner::find_capacity);
    }

    [[nodiscard]] Duration elapsed() const { return rig.now - start; }
    [[nodiscard]] double figure(std::string_view name) const { return value_of(name, report.total).value(); }

    MatchRig rig{roomy()};
    Time start = rig.now;
    Scenario scenario{.groups = {{.behaviour = Behaviour::idle}}};
    Duration interrupt_at = Duration::max();
    std::function<bool()> is_generator_frozen = [] { return false; };
    Report report{.server = "game.example.org:32000"};
};

TEST_F(LoadRun, AHealthyServerPassesTheGate) {
    gate(4, 10s);
    const Verdict verdict = run();
    EXPECT_THAT(verdict.failures, IsEmpty());
    EXPECT_EQ(verdict.exit_code, ExitCode::done);
    EXPECT_LT(figure("server_stall_rate"), 0.001);
    EXPECT_LT(figure("generator_stall_rate"), 0.001);
    EXPECT_EQ(report.server_key, net::key_pair_from_seed(0).public_key);
}

TEST_F(LoadRun, ABadLinkIsNotTakenForAStalledServer) {
    scenario.groups[0].link = {.latency = 500ms, .jitter = 100ms, .loss = 0.25, .burst = 4, .reorder = 0.05};
    gate(4, 40s);
    EXPECT_THAT(run().failures, IsEmpty());
    EXPECT_GT(figure("loss_down"), 0.2);
    EXPECT_LT(figure("server_stall_rate"), 0.01);
}

TEST_F(LoadRun, ChurnAMassReconnectAndARampDownPass) {
    scenario.groups.push_back({.behaviour = Behaviour::churn, .stay = 2s});
    scenario.stages = {{.count = 6, .duration = 4s}, {.count = 6, .duration = 4s, .reconnect = true}, {.duration = 2s}};
    scenario.thresholds = {parse_threshold("dropped==0"), parse_threshold("refused==0"),
                           parse_threshold("reconnects>=3")};
    EXPECT_THAT(run().failures, IsEmpty());
}

TEST_F(LoadRun, AServerKilledHalfwayFailsTheGate) {
    gate(4, 10s);
    kill_server_at(5s);
    const Verdict verdict = run();
    EXPECT_EQ(verdict.exit_code, ExitCode::threshold_crossed);
    EXPECT_THAT(verdict.failures, Contains("dropped==0 broke: 4"));
    EXPECT_THAT(verdict.failures, Contains("the server stopped answering 5s into the run"));
    EXPECT_EQ(report.stages.at(0).period.measured.counts.dropped, 4);
}

TEST_F(LoadRun, AServerKilledInTheLastSecondFailsARunWithNoThresholds) {
    scenario.stages = {{.count = 2, .duration = 120s}};
    kill_server_at(119'400ms);
    EXPECT_THAT(run().failures, ElementsAre("the server stopped answering 1m59s into the run"));
}

TEST_F(LoadRun, BotsThatLeaveADeadServerCountAsDropped) {
    scenario.stages = {{.count = 4, .duration = 3s}, {.duration = 10s, .ramp = 0s}};
    kill_server_at(2s);
    EXPECT_FALSE(run().passed());
    EXPECT_EQ(figure("dropped"), 4);
}

TEST_F(LoadRun, BotsThatAreNeverAnsweredCountAsRefused) {
    scenario.stages = {{.count = 2, .duration = 2s}, {.count = 5, .duration = 2500ms, .ramp = 0s}};
    kill_server_at(1900ms);
    EXPECT_FALSE(run().passed());
    EXPECT_EQ(figure("refused"), 3);
}

TEST_F(LoadRun, AShortOutageFailsALongRun) {
    gate(2, 120s);
    rig.after_server = [&] {
        if (elapsed() >= 60s && elapsed() < 63s) rig.server_wakes = start + 63'200ms;
    };
    EXPECT_THAT(run().failures, ElementsAre("the server stopped answering 1m into the run"));
}

TEST_F(LoadRun, AServerFrozenForTwoThirdsOfTheTimeFailsTheGate) {
    gate(4, 15s);
    rig.after_server = [&] { freeze_server(1500ms, 500ms); };
    const Verdict verdict = run();
    EXPECT_EQ(verdict.exit_code, ExitCode::threshold_crossed);
    EXPECT_THAT(verdict.failures, ElementsAre(HasSubstr("server_stall_rate<5% broke")));
    EXPECT_NEAR(figure("server_stall_rate"), 2.0 / 3, 0.05);
}

// It catches up on its ticks, so no wait is long, but it sends one snapshot in three.
TEST_F(LoadRun, AStarvedServerFailsTheGateEvenBehindALossyLink) {
    scenario.groups[0].link = {.loss = 0.1};
    gate(4, 10s);
    rig.after_server = [&] { freeze_server(100ms, 0ms); };
    EXPECT_THAT(run().failures, ElementsAre(HasSubstr("server_stall_rate<5% broke")));
    EXPECT_NEAR(figure("server_stall_rate"), 2.0 / 3, 0.02);
}

TEST_F(LoadRun, AThresholdOfItsOwnReplacesAStandardOne) {
    scenario.stages = {{.count = 2, .duration = 5s}};
    scenario.thresholds = {parse_threshold("server_stall_rate<70%")};
    rig.after_server = [&] { freeze_server(100ms, 0ms); };
    EXPECT_THAT(run().failures, IsEmpty());
}

TEST_F(LoadRun, AGeneratorThatSkippedHalfOfItsLoadFailsTheGate) {
    gate(4, 10s);
    is_generator_frozen = [&] { return elapsed() % 2s >= 500ms && elapsed() % 2s < 1500ms; };
    EXPECT_THAT(run().failures, ElementsAre(HasSubstr("generator_stall_rate<10% broke")));
    EXPECT_NEAR(figure("generator_stall_rate"), 0.5, 0.05);
}

TEST_F(LoadRun, ARunWhoseBotsWereAllKickedFails) {
    scenario.stages = {{.count = 1, .duration = 5s}};
    rig.after_server = [&] {
        if (elapsed() > 2500ms) rig.match.kick(net::PeerId{0}, "enough");
    };
    EXPECT_THAT(run().failures, ElementsAre("no bot was left in the match 3s into the run"));
}

TEST_F(LoadRun, AnInterruptedRunDoesNotPass) {
    gate(4, 1h);
    interrupt_at = 3s;
    const Verdict verdict = run();
    EXPECT_EQ(verdict.exit_code, ExitCode::failed);
    EXPECT_THAT(verdict.failures, ElementsAre("the run was interrupted before its end"));
    EXPECT_THAT(report_json(report), HasSubstr("\"passed\": false,\n"));
}

TEST_F(LoadRun, ARunThatNoBotGotIntoStopsEarlyAndFails) {
    scenario.stages = {{.count = 2, .duration = 1h}};
    rig.server_wakes = Time::max();
    const Verdict verdict = run();
    EXPECT_EQ(verdict.exit_code, ExitCode::failed);
    EXPECT_THAT(verdict.failures, ElementsAre(HasSubstr("cannot connect to game.example.org:32000: no answer")));
    EXPECT_LT(elapsed(), 10s);
}

TEST_F(LoadRun, ASearchStopsWhereTheServerBeginsToSkipSnapshots) {
    rig.after_server = [&] {
        if (rig.match.people().size() > 20) freeze_server(66ms, 0ms);
    };
    EXPECT_THAT(search(32).failures, IsEmpty());
    EXPECT_EQ(report.capacity->players, 20);
    EXPECT_THAT(report.capacity->why, HasSubstr("server_stall_rate<2% broke"));
}

TEST_F(LoadRun, ASearchAllowsForTheLossThatItWasToldToAdd) {
    scenario.groups[0].link = {.loss = 0.1};
    EXPECT_THAT(search(16).failures, IsEmpty());
    EXPECT_EQ(report.capacity->players, 16);
}

TEST_F(LoadRun, ASearchWhoseServerDiesFails) {
    kill_server_at(8s);
    EXPECT_EQ(search(20).exit_code, ExitCode::threshold_crossed);
    EXPECT_THAT(summary_text(summarise(report)), HasSubstr("Capacity: at least 16 players"));
}

TEST_F(LoadRun, AnInterruptedSearchDoesNotPass) {
    interrupt_at = 7s;
    EXPECT_EQ(search(32).exit_code, ExitCode::failed);
    EXPECT_EQ(report.capacity->players, 16);
}

}  // namespace
}  // namespace farplane::bots
