#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/histogram.hpp"
#include "client/session/session_stats.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::bots {

// How often a bot is updated: at the rate of a client's input packets and of a server's snapshots.
inline constexpr Duration bot_interval = std::chrono::ceil<Duration>(Ticks(2));

inline constexpr double parts_per_million = 1e6;

[[nodiscard]] constexpr std::uint64_t whole_micros(Duration duration) {
    return static_cast<std::uint64_t>(duration / std::chrono::microseconds(1));
}

struct Counts : session::SessionTotals {
    std::uint64_t joined = 0;   // bots, each once
    std::uint64_t joins = 0;    // sessions
    std::uint64_t refused = 0;  // attempts that did not get in, for whatever cause
    std::uint64_t unfinished_joins = 0;
    std::uint64_t moves = 0;  // attempts that went on to another server of a fleet, since theirs had no room
    std::uint64_t dropped = 0;
    std::uint64_t round_changes = 0;
    std::uint64_t chat_sent = 0;
    std::uint64_t chat_heard = 0;
    std::uint64_t down_bytes = 0;
    std::uint64_t up_bytes = 0;
    std::uint64_t down_datagrams = 0;
    std::uint64_t up_datagrams = 0;
    std::uint64_t playing_us = 0;
    std::uint64_t light_playing_us = 0;  // of that
    std::uint64_t snapshots_due_us = 0;  // time in which the server should have been sending, outages included
    std::uint64_t generator_cpu_us = 0;
    std::uint64_t loss_up_ppm = 0;       // summed over the readings
    std::uint64_t loss_up_readings = 0;  // each bot reads the state of its link once a second
    std::uint64_t shed_readings = 0;     // of those, when the server said that it was shedding work
    std::uint64_t limited_readings = 0;  // and when it said that it was sending less for the link's sake
};

Counts& operator+=(Counts& a, const Counts& b);
[[nodiscard]] Counts operator-(Counts a, const Counts& b);

// From a server's own metrics. A gauge is multiplied by the time for which it stood, so that it too can be added.
// Each figure is a ratio of two of these, so it stays the same when several generators have watched one server.
struct ServerCounts {
    std::uint64_t watched_us = 0;
    std::uint64_t cpu_us = 0;
    std::uint64_t allowed_cpu_us = 0;
    std::uint64_t load_us = 0;
    std::uint64_t shedding_step_us = 0;
    std::uint64_t ticks = 0;                             // that were due
    std::uint64_t late_ticks = 0;                        // or skipped
    std::map<std::string, std::uint64_t> tick_stage_us;  // by the server's names for the stages of its tick

    ServerCounts& operator+=(const ServerCounts& other);
};

// The sessions that one cause refused or ended.
struct Disconnects {
    std::uint64_t count = 0;
    std::string why;  // the first one's, in the server's words where it gave any
};

using DisconnectsByCause = std::map<std::string, Disconnects>;

// Counts and histograms. They are never averages, so those of several threads, seconds or machines can simply be added.
struct Measurements {
    Counts counts;
    Histogram join;
    Histogram input_ack;
    Histogram snapshot_gap;
    Histogram round_trip;
    Histogram server_tick;
    Histogram generator_late;
    DisconnectsByCause refusals;
    DisconnectsByCause drops;
    ServerCounts server;

    Measurements& operator+=(const Measurements& other);
};

// What was measured over a stretch of time.
struct Period {
    Duration length{};
    Measurements measured;
    bool overloaded = false;

    // Two ways to divide `measured`. Either is empty where it has not been kept.
    std::map<std::string, Measurements> by_group;
    std::vector<Measurements> by_server;  // in the order of the report's servers

    // The same stretch of time, with one share of what was measured.
    [[nodiscard]] Period with_only(const Measurements& share) const { return {length, share, overloaded}; }

    // With no samples, if that part has none or was not kept.
    [[nodiscard]] Period of_group(const std::string& name) const;
    [[nodiscard]] Period of_server(std::size_t server) const;

    void append(const Period& later);
    void add_concurrent(const Period& other);
};

// The share of the snapshots due that the server never sent, because it was frozen, starved or gone. Those that the
// link lost or delayed do not count.
[[nodiscard]] std::optional<double> server_stall_rate(const Measurements& measured);

// The share of the bots' updates that the generator skipped, and so the share of the load that the server was spared.
[[nodiscard]] std::optional<double> generator_stall_rate(const Measurements& measured);
inline constexpr double generator_stall_limit = 0.1;

// Whether the generator kept the bots waiting so long that their figures say little about the server.
[[nodiscard]] bool is_overloaded(const Measurements& measured);

struct CountField {
    std::string_view name;
    std::uint64_t Counts::* member;
};

struct ServerCountField {
    std::string_view name;
    std::uint64_t ServerCounts::* member;
};

struct DelayField {
    std::string_view name;
    std::string_view title;
    Histogram Measurements::* member;
};

// The members, each with the name that reports and thresholds use.
[[nodiscard]] std::span<const CountField> count_fields();
[[nodiscard]] std::span<const ServerCountField> server_count_fields();
[[nodiscard]] std::span<const DelayField> delay_fields();

}  // namespace farplane::bots
