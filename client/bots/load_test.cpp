#include "client/bots/load_test.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/bots/bot_pool.hpp"
#include "client/bots/disconnects.hpp"
#include "client/bots/summary.hpp"
#include "shared/config/quantity.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/net/udp_socket.hpp"
#include "shared/system/error.hpp"
#include "shared/system/memory_use.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t bots_per_thread = 256;

// A stage this long has enough samples to mark the whole run as overloaded.
constexpr Duration shortest_judged_stage = 5s;

// In a capacity search: how long the bots have to get in, and then to meet.
constexpr Duration longest_arrival = 20s;
constexpr Duration settling_time = 2s;

std::size_t sockets_needed(const Scenario& scenario) {
    const std::vector<const Group*> assigned = assign_groups(scenario.groups, peak_count(scenario));
    const auto relayed =
        std::ranges::count_if(assigned, [](const Group* group) { return group->link != LinkConditions{}; });
    return assigned.size() + static_cast<std::size_t>(relayed);
}

std::size_t threads_for(const LoadTest& test) {
    return test.threads.value_or(
        std::min((peak_count(test.scenario) + bots_per_thread - 1) / bots_per_thread, usable_cores()));
}

// Gives a pool its orders, and gathers what it measures second by second into a report.
class TestRunner {
public:
    TestRunner(BotPool& pool, Report& report, Console& console, Interruption& interruption)
        : pool_(pool), report_(report), console_(console), interruption_(interruption), start_(Clock::now()) {
        report_.started = date_now();
    }

    void play(const std::vector<LoadStage>& stages) {
        for (const LoadStage& stage : stages) {
            if (interruption_.happened()) break;
            if (stages.size() > 1) console_.print(fmt::format("Stage: {}\n", stage.name));
            begin(stage);
            const Period period = watch(stage.duration, &stage == &stages.back());
            report_.stages.push_back({stage.name, stage.count, period});
            report_.total.overloaded |= period.overloaded && period.length >= shortest_judged_stage;
        }
        report_.total.overloaded |= is_overloaded(report_.total.measured);
    }

    void find_capacity(std::size_t most, Duration hold) {
        CapacitySearch search(most, report_.thresholds, report_.own_host);
        while (const std::optional<std::size_t> count = search.next()) {
            const Trial trial = try_load(*count, hold);
            if (interruption_.happened()) break;
            const std::string fault = search.judge(trial);
            console_.print(fault.empty() ? fmt::format("Held: {} bots\n", *count)
                                         : fmt::format("Did not hold: {}\n", fault));
            report_.stages.push_back({fault.empty() ? "held" : "did not hold", *count, trial.held});
        }
        report_.capacity = search.result();
        report_.total.overloaded = search.result().limit == Limit::generator;
    }

    // Throws Failure unless a bot has got in.
    void require_a_join() const {
        const Measurements& measured = report_.total.measured;
        if (measured.counts.joined > 0) return;
        if (measured.refusals.empty()) {
            throw Failure(fmt::format(
                "no bot got in to {} within {}: {}", report_.server, format_duration(elapsed_),
                report_.server_name.empty() ? describe(DisconnectCause::unreachable) : "try a longer --duration"));
        }
        // A lockout only follows from the real cause.
        const auto weight = [](const auto& one) { return one.first == "locked_out" ? 0 : one.second.count; };
        throw Failure(fmt::format("cannot connect to {}: {}", report_.server,
                                  explain(*std::ranges::max_element(measured.refusals, {}, weight), report_.own_host)));
    }

private:
    void begin(const LoadStage& stage) {
        wanted_ = stage.count;
        pool_.begin_stage(stage, start_ + elapsed_);
    }

    Trial try_load(std::size_t count, Duration hold) {
        const LoadStage stage{.count = count, .duration = longest_arrival};
        const Duration ramp = ramp_of(stage, wanted_);
        begin(stage);
        Period arrival = watch(ramp + settling_time);
        while (bots_.connecting + bots_.downloading > bots_.churning && arrival.length < longest_arrival &&
               !interruption_.happened()) {
            arrival.append(watch(settling_time));
        }
        const Period held = watch(hold);
        arrival.append(held);
        return {count, bots_.playing + bots_.churning, arrival.measured.refusals, held};
    }

    Period watch(Duration length, bool is_last = false) {
        Period period;
        const Duration end = elapsed_ + length;
        while (elapsed_ < end && !interruption_.happened()) {
            const Duration until = std::min<Duration>(std::chrono::floor<std::chrono::seconds>(elapsed_) + 1s, end);
            const bool slept = interruption_.sleep_until(start_ + until);
            period.append(read(slept ? until : Clock::now() - start_, !slept || (is_last && until == end)));
        }
        period.overloaded = is_overloaded(period.measured);
        return period;
    }

    // Rates are over the time that really passed, which may end a little after `until`.
    Period read(Duration until, bool is_last) {
        Period latest{.measured = pool_.take_measurements(is_last)};
        const Duration now = Clock::now() - start_;
        latest.length = now - report_.total.length;
        report_.total.append(latest);
        report_.series.add(std::exchange(elapsed_, until), latest);

        bots_ = pool_.count_bots();
        if (report_.server_name.empty()) report_.server_name = bots_.server_name;
        const Counts& so_far = report_.total.measured.counts;
        const bool none_under_way = bots_.downloading == 0 && (bots_.connecting == 0 || elapsed_ > connect_timeout);
        if (so_far.refused > 0 && none_under_way) require_a_join();
        console_.progress(progress_text(elapsed_, bots_.playing, wanted_, latest, so_far));
        return latest;
    }

    BotPool& pool_;
    Report& report_;
    Console& console_;
    Interruption& interruption_;
    Time start_;
    Duration elapsed_{};  // by the plan
    std::size_t wanted_ = 0;
    BotCounts bots_;
};

void wait_for(Date start, Console& console, Interruption& interruption) {
    const Duration left = start - std::chrono::system_clock::now();
    console.print(fmt::format("Starting in {}\n", format_duration(std::chrono::ceil<std::chrono::seconds>(left))));
    if (!interruption.sleep_until(Clock::now() + left)) throw Failure("interrupted before the start");
}

}  // namespace

Report run_load_test(const LoadTest& test, Console& console) {
    const Scenario& scenario = test.scenario;
    const Address server = resolve(test.server);
    allow_sockets(sockets_needed(scenario));
    const BotContext context{
        server, test.password, test.seed,
        [server](const LinkConditions& link, std::uint64_t seed) { return open_client_transport(server, link, seed); }};
    Report report{.runs = {static_cast<std::uint32_t>(secure_random())},
                  .server = printable(to_string(test.server)),
                  .own_host = to_string(own_host_towards(server.host).value_or(any_host)),
                  .scenario = scenario.name};
    add_thresholds(report, scenario.thresholds);
    if (test.find_capacity && report.thresholds.empty()) report.thresholds = default_capacity_thresholds();

    Interruption interruption;
    if (test.start_at) wait_for(*test.start_at, console, interruption);
    // More threads are better off with a heap each.
    constexpr std::size_t bytes_per_bot = 300'000;
    if (threads_for(test) == 1) grow_heap_in_huge_pages(peak_count(scenario) * bytes_per_bot);
    BotPool pool(context, scenario.groups, peak_count(scenario), threads_for(test));
    TestRunner runner(pool, report, console, interruption);
    if (test.find_capacity) {
        runner.find_capacity(peak_count(scenario), scenario.stages.front().duration);
    } else {
        runner.play(scenario.stages);
    }
    report.interrupted = interruption.happened();
    pool.leave();
    runner.require_a_join();
    return report;
}

}  // namespace farplane::bots
