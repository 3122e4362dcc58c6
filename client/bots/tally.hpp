#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "client/bots/histogram.hpp"
#include "client/session/session_stats.hpp"

namespace farplane::bots {

struct Counts : SessionTotals {
    std::uint64_t joined = 0;   // bots, each once
    std::uint64_t joins = 0;    // sessions
    std::uint64_t refused = 0;  // attempts that did not get in, for whatever cause
    std::uint64_t unfinished_joins = 0;
    std::uint64_t dropped = 0;
    std::uint64_t round_changes = 0;
    std::uint64_t chat_sent = 0;
    std::uint64_t chat_heard = 0;
    std::uint64_t down_bytes = 0;
    std::uint64_t up_bytes = 0;
    std::uint64_t down_datagrams = 0;
    std::uint64_t up_datagrams = 0;
    std::uint64_t playing_us = 0;
    std::uint64_t generator_cpu_us = 0;
    std::uint64_t loss_up_ppm = 0;  // summed over the readings
    std::uint64_t loss_up_readings = 0;
};

Counts& operator+=(Counts& a, const Counts& b);
[[nodiscard]] Counts operator-(Counts a, const Counts& b);

// Sessions that failed or were ended in one way.
struct Mishaps {
    std::uint64_t count = 0;
    std::string why;  // the first one's, in the server's words where it gave any
};

using MishapsByCause = std::map<std::string, Mishaps>;

// All that was measured over some time. Tallies add, across threads, time and machines alike.
struct Tally {
    Counts counts;
    Histogram join;
    Histogram input_ack;
    Histogram snapshot_gap;
    Histogram round_trip;
    Histogram server_tick;
    Histogram generator_late;
    MishapsByCause refusals;
    MishapsByCause drops;

    Tally& operator+=(const Tally& other);
};

struct Period {
    Duration length{};
    Tally tally;
    bool overloaded = false;

    void append(const Period& later);
    void overlay(const Period& meanwhile);
};

// Whether the generator kept the bots waiting so long that their figures say little about the server.
[[nodiscard]] bool is_overloaded(const Tally& tally);

struct CountField {
    std::string_view name;
    std::uint64_t Counts::* member;
};

struct DelayField {
    std::string_view name;
    std::string_view title;
    Histogram Tally::* member;
};

// The members, under its name in reports and thresholds.
[[nodiscard]] std::span<const CountField> count_fields();
[[nodiscard]] std::span<const DelayField> delay_fields();

}  // namespace farplane::bots
