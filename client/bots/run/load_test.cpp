#include "client/bots/run/load_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "client/bots/play/bot_pool.hpp"
#include "client/bots/run/test_runner.hpp"
#include "shared/config/quantity.hpp"
#include "shared/directory/introduced_client.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/system/cores.hpp"
#include "shared/system/error.hpp"
#include "shared/system/memory_use.hpp"
#include "shared/system/sleep.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

constexpr std::size_t bots_per_thread = 256;
constexpr std::size_t bytes_per_bot = 300'000;

std::size_t threads_for(const LoadTest& test) {
    const std::size_t wanted = (peak_count(test.scenario) + bots_per_thread - 1) / bots_per_thread;
    return test.threads.value_or(std::min(wanted, static_cast<std::size_t>(usable_cores())));
}

void wait_for(Date start, Console& console, Interruption& interruption) {
    const Duration left = start - std::chrono::system_clock::now();
    console.print(
        fmt::format("Starting in {}\n", config::format_duration(std::chrono::ceil<std::chrono::seconds>(left))));
    const Time end = Clock::now() + left;
    while (Clock::now() < end) {
        if (interruption.happened()) throw Failure("interrupted before the start");
        sleep_until(std::min(end, Clock::now() + interruption_check_interval));
    }
}

}  // namespace

Report run_load_test(const LoadTest& test, Console& console) {
    const Scenario& scenario = test.scenario;
    const std::vector<net::Address> server = net::resolve(test.server);
    allow_sockets(peak_count(scenario));
    const auto open_transport = [&test, server](const net::LinkConditions& link, std::uint64_t seed) {
        return directory::open_transport(test.server, server, link, seed);
    };
    const BotContext context{.server = server,
                             .password = test.password,
                             .seed = test.seed,
                             .open_transport = open_transport,
                             .server_key = test.server.key};
    Report report{.runs = {static_cast<std::uint32_t>(net::secure_random())},
                  .server = printable(net::to_string(test.server.addresses.front())),
                  .own_host = net::to_string(net::own_host_towards(server.front().host).value_or(net::any_host)),
                  .scenario = scenario.name};

    Interruption interruption;
    if (test.start_at) wait_for(*test.start_at, console, interruption);

    // Several threads are better off with a heap each than with one heap in huge pages.
    if (threads_for(test) == 1) grow_heap_in_huge_pages(peak_count(scenario) * bytes_per_bot);
    BotPool pool(context, scenario.groups, peak_count(scenario), threads_for(test));
    const Generator generator{.now = Clock::now,
                              .sleep_until = sleep_until,
                              .interrupted = [&] { return interruption.happened(); },
                              .for_each_scheduler = [&](const BotPool::Job& job) { pool.for_each_scheduler(job); }};
    report.started = date_now();
    TestRunner runner(generator, report, console);
    if (test.find_capacity) {
        runner.find_capacity(scenario);
    } else {
        runner.play(scenario);
    }
    return report;
}

}  // namespace farplane::bots
