#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <functional>

#include "client/bots/report/verdict.hpp"
#include "client/bots/run/find_capacity.hpp"
#include "client/bots/run/play_scenario.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::bots {

inline match::MatchSettings with_room_for(std::size_t players) {
    match::MatchSettings settings = MatchRig::endless();
    settings.max_players = players;
    return settings;
}

inline Target target_of(MatchRig& rig) {
    const auto open_transport = [&rig](const net::LinkConditions& link, std::uint64_t) {
        return rig.network.client(link);
    };
    return {.addresses = {MatchRig::address}, .open_transport = open_transport};
}

// Whole runs against real matches, in memory and on the rig's clock.
struct LoadRun : testing::Test {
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

    MatchRig& add_server(std::size_t room) {
        report.servers.push_back({.address = "game.example.org:3200" + std::to_string(report.servers.size())});
        spread.room.push_back(1);
        return more_servers.emplace_back(with_room_for(room));
    }

    Verdict run(decltype(&play_scenario) kind = play_scenario) {
        BotContext context{.servers = {target_of(rig)}};
        for (MatchRig& server : more_servers) context.servers.push_back(target_of(server));
        BotScheduler scheduler(context, plan_bots(scenario.groups, peak_count(scenario), spread), 0, 1, rig.now);
        Time due;
        const auto step_bots = [&] {
            for (MatchRig& server : more_servers) server.run(rig.now - server.now);
            while (rig.now >= due && !is_generator_frozen()) due = scheduler.step([&] { return rig.now; });
            return false;
        };
        generator.now = [&] { return rig.now; };
        generator.sleep_until = [&](Time time) { rig.run_until(step_bots, time - rig.now); };
        generator.interrupted = [&] { return elapsed() >= interrupt_at; };
        generator.for_each_scheduler = [&](const auto& job) { job(scheduler); };
        Console console(true);
        kind(scenario, generator, report, console);
        return verdict_of(report);
    }

    Verdict search(std::size_t most) {
        scenario.stages = {{.count = most, .duration = std::chrono::seconds(3)}};
        return run(find_capacity);
    }

    [[nodiscard]] Duration elapsed() const { return rig.now - start; }
    [[nodiscard]] double figure(std::string_view name) const { return value_of(name, report.total).value(); }

    MatchRig rig{with_room_for(64)};
    std::deque<MatchRig> more_servers;
    Time start = rig.now;
    Scenario scenario{.groups = {{.behaviour = Behaviour::idle}}};
    Spread spread;
    Generator generator;
    Duration interrupt_at = Duration::max();
    std::function<bool()> is_generator_frozen = [] { return false; };
    Report report{.servers = {{.address = "game.example.org:32000"}}};
};

}  // namespace farplane::bots
