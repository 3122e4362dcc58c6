#include "client/bots/run/load_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <set>

#include "client/bots/json/reading_json.hpp"
#include "client/bots/play/bot_pool.hpp"
#include "client/bots/run/find_capacity.hpp"
#include "client/bots/run/group_reports.hpp"
#include "client/bots/run/live_metrics.hpp"
#include "client/bots/run/peers.hpp"
#include "client/bots/run/play_scenario.hpp"
#include "client/bots/run/server_watcher.hpp"
#include "server/service/metrics_builder.hpp"
#include "shared/config/parse_number.hpp"
#include "shared/config/quantity.hpp"
#include "shared/directory/introduced_client.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/system/cores.hpp"
#include "shared/system/error.hpp"
#include "shared/system/memory_use.hpp"
#include "shared/system/sleep.hpp"
#include "shared/system/version.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

constexpr std::size_t bots_per_thread = 256;
constexpr std::size_t bytes_per_bot = 300'000;
constexpr std::size_t metrics_threads = 2;

// How long a generator waits for the others to start, and then for each of their readings.
constexpr Duration patience_at_start = std::chrono::minutes(5);
constexpr Duration patience_for_a_reading = std::chrono::seconds(15);

std::size_t generators_in(const LoadTest& test) { return std::max<std::size_t>(test.generators.size(), 1); }

// How many of the first `count` bots are this generator's.
std::size_t own_share(std::size_t count, const LoadTest& test) {
    return (count + generators_in(test) - 1 - test.own_generator) / generators_in(test);
}

std::size_t threads_for(std::size_t bots, const LoadTest& test) {
    const std::size_t wanted = (bots + bots_per_thread - 1) / bots_per_thread;
    return test.threads.value_or(std::clamp<std::size_t>(wanted, 1, static_cast<std::size_t>(usable_cores())));
}

std::string address_of(const FleetServer& server) {
    return printable(net::to_string(server.invitation.addresses.front()));
}

std::vector<Target> resolve_targets(const LoadTest& test) {
    std::vector<Target> targets;
    std::set<net::Address> seen;
    for (const FleetServer& server : test.servers) {
        const std::vector<net::Address> addresses = net::resolve(server.invitation);
        if (!seen.insert(addresses.front()).second)
            throw BadInput(fmt::format("{} is named twice", address_of(server)));
        const auto open_transport = [&server, addresses](const net::LinkConditions& link, std::uint64_t seed) {
            return directory::open_transport(server.invitation, addresses, link, seed);
        };
        targets.push_back({addresses, server.invitation.key, open_transport});
    }
    return targets;
}

// A bot that may need an introduction has a spare socket for it.
std::size_t sockets_per_bot(const LoadTest& test) {
    const auto has_directory = [](const FleetServer& server) { return !server.invitation.directory.empty(); };
    return std::ranges::any_of(test.servers, has_directory) ? 2 : 1;
}

Report empty_report(const LoadTest& test, const std::vector<Target>& targets) {
    const std::optional<net::IpAddress> own_host = net::own_host_towards(targets.front().addresses.front().host);
    Report report{.runs = {static_cast<std::uint32_t>(net::secure_random())},
                  .servers = {},
                  .own_host = net::to_string(own_host.value_or(net::any_host)),
                  .scenario = test.scenario.name};
    for (const FleetServer& server : test.servers) report.servers.push_back({.address = address_of(server)});
    return report;
}

std::vector<BotPlan> plans_for(const LoadTest& test) {
    Spread spread{
        .room = {}, .largest_party = test.largest_party, .generators = generators_in(test), .seed = test.seed};
    for (const FleetServer& server : test.servers) spread.room.push_back(server.room);
    return plan_bots(test.scenario.groups, peak_count(test.scenario), spread);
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

// All that the generators of one run must agree on, each with the words that name it in an error.
std::vector<std::pair<std::string_view, std::string>> terms_of(const LoadTest& test) {
    Report described;
    add_groups(described, test.scenario);
    std::string groups;
    std::string stages;
    std::string thresholds;
    for (const GroupReport& group : described.groups)
        groups += fmt::format("{}|{}|{}|{}|", group.name, group.count, group.play, group.link);
    for (const LoadStage& stage : test.scenario.stages)
        stages += fmt::format("{}|{}|{}|", stage.name, stage.count, stage.duration.count());
    for (const Threshold& threshold : test.scenario.thresholds) thresholds += threshold.text + "|";
    return {
        {"version", std::string(program_version())},
        {"--generators", std::to_string(test.generators.size())},
        {"--find-capacity or --abort-on-fail", fmt::format("{}|{}", test.find_capacity, test.scenario.aborts_on_fail)},
        {"servers", std::to_string(test.servers.size())},
        {"--count, --duration or stages", stages},
        {"groups or links", groups},
        {"thresholds", thresholds}};
}

// Waits until every generator is there, and returns their runs' numbers.
std::vector<std::uint32_t> meet(Peers& peers, const LoadTest& test, std::uint32_t own_run, Interruption& interruption) {
    const auto exchange = [&](const std::string& text) {
        return peers.exchange(text, patience_at_start, [&] { return interruption.happened(); });
    };
    for (const auto& [what, own] : terms_of(test)) {
        const std::vector<std::string> all = exchange(own);
        for (std::size_t peer = 0; peer < all.size(); ++peer) {
            if (all[peer] == own) continue;
            throw BadInput(fmt::format("the generator at {} differs in its {}: give each the same command",
                                       net::to_string(test.generators[peer]), what));
        }
    }
    std::vector<std::uint32_t> runs;
    for (const std::string& text : exchange(std::to_string(own_run)))
        runs.push_back(config::parse_number<std::uint32_t>(text, 0, UINT32_MAX).value_or(0));
    return runs;
}

// Its own is read back like the others, so that every generator adds up exactly the same figures.
Reading pool_with(Peers& peers, const Reading& own) {
    Reading sum;
    for (const std::string& text : peers.exchange(reading_json(own), patience_for_a_reading)) {
        const Reading reading = parse_reading(text, own.servers.size());
        sum += reading;
        const auto is_same_server = [](const BotStatus& all, const BotStatus& one) {
            return !one.server_key || one.server_key == all.server_key;
        };
        if (!std::ranges::equal(sum.servers, reading.servers, is_same_server))
            throw Failure("the generators reached different servers: give each the same ones, in the same order");
    }
    return sum;
}

// What a run may use besides its bots. Each is opened before the run, so that a mistake costs no time.
class Attachments {
public:
    explicit Attachments(const LoadTest& test) : test_(test) {
        std::vector<std::string> addresses;
        std::vector<std::string> metrics_urls;
        for (const FleetServer& server : test.servers) {
            addresses.push_back(address_of(server));
            if (!server.metrics_url.empty()) metrics_urls.push_back(server.metrics_url);
        }
        if (!metrics_urls.empty()) watcher_.emplace(metrics_urls);
        if (!test.generators.empty()) peers_.emplace(test.generators, test.own_generator);
        if (!test.metrics_address) return;
        live_.emplace(names_of(test.scenario.groups), addresses);
        metrics_server_.emplace(*test.metrics_address, metrics_threads, [this](const service::HttpRequest& request) {
            if (request.path != "/metrics") return service::HttpResponse::not_found();
            return service::HttpResponse::of(live_->text(), service::metrics_content_type);
        });
    }

    void prepare(Report& report, Console& console, Interruption& interruption) {
        if (metrics_server_)
            console.print(fmt::format("Metrics: http://{}/metrics\n", net::to_string(metrics_server_->address())));
        if (!peers_) return;
        console.print("Waiting for the other generators\n");
        report.runs = meet(*peers_, test_, report.runs.front(), interruption);
    }

    void attach_to(Generator& generator) {
        if (watcher_) {
            watcher_->start();
            generator.take_server_counts = [this] { return watcher_->take(); };
        }
        if (peers_) generator.pool = [this](const Reading& own) { return pool_with(*peers_, own); };
        if (live_) {
            generator.publish = [this](const Reading& own, const Report& so_far, std::size_t wanted) {
                // A search's thresholds and stages are about its trials, and not about the run so far.
                live_->publish(own, test_.find_capacity ? Report() : so_far, own_share(wanted, test_));
            };
        }
    }

private:
    const LoadTest& test_;
    std::optional<ServerWatcher> watcher_;
    std::optional<Peers> peers_;
    std::optional<LiveMetrics> live_;
    std::optional<service::HttpServer> metrics_server_;
};

}  // namespace

Report run_load_test(const LoadTest& test, Console& console) {
    const std::size_t own_bots = own_share(peak_count(test.scenario), test);
    const std::size_t threads = threads_for(own_bots, test);
    BotContext context{.servers = resolve_targets(test), .password = test.password, .seed = test.seed};
    allow_sockets(own_bots * sockets_per_bot(test) + 2 * test.generators.size());
    Report report = empty_report(test, context.servers);

    Interruption interruption;
    Attachments attachments(test);
    if (test.start_at) wait_for(*test.start_at, console, interruption);
    attachments.prepare(report, console, interruption);
    context.run = report.runs.front();

    // Several threads are better off with a heap each than with one heap in huge pages.
    if (threads == 1) grow_heap_in_huge_pages(own_bots * bytes_per_bot);
    BotPool pool(context, plans_for(test), test.own_generator, generators_in(test), threads);
    Generator generator{.now = Clock::now,
                        .sleep_until = sleep_until,
                        .interrupted = [&] { return interruption.happened(); },
                        .for_each_scheduler = [&](const BotPool::Job& job) { pool.for_each_scheduler(job); }};
    attachments.attach_to(generator);
    report.started = date_now();
    if (test.find_capacity) {
        find_capacity(test.scenario, generator, report, console);
    } else {
        play_scenario(test.scenario, generator, report, console);
    }
    return report;
}

}  // namespace farplane::bots
