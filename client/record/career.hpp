#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <string>

#include "shared/sim/job.hpp"

namespace farplane::record {

// Over every round, those that were left early included.
struct Totals {
    std::int64_t rounds = 0;  // that were finished
    std::int64_t wins = 0;
    std::int64_t awards = 0;
    std::int64_t seconds_played = 0;
    std::int64_t points = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    std::int64_t assists = 0;
    std::int64_t shots = 0;
    std::int64_t hits = 0;
    std::int64_t damage = 0;
    std::array<std::int64_t, sim::kind_count<sim::Job>> tenths_by_job{};  // of a point

    [[nodiscard]] std::int64_t points_for(sim::Job job) const { return tenths_by_job[index_of(job)] / 10; }
};

// The most of something in one round. A value of 0 has no round.
struct Best {
    std::int64_t value = 0;
    std::string mode;
    std::chrono::sys_seconds when{};
};

struct Bests {
    Best points;
    Best kills;
    Best streak;
    Best assists;
    Best damage;
    Best accuracy;  // in percent, of a finished round with enough shots
};

// All that a pilot record says, at one moment.
struct Career {
    Totals totals;
    Bests bests;
    std::map<std::string, std::chrono::sys_seconds, std::less<>> medals;  // when each was earned, by its name
};

}  // namespace farplane::record
