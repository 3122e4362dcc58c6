#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/math/fixed.hpp"
#include "shared/math/index_of.hpp"
#include "shared/sim/kind_table.hpp"

namespace farplane::sim {

// What a pilot can earn points for. The simulation pays for the first four, and a mode's script for any.
enum class Job : std::uint8_t {
    kill,
    assist,
    strike,  // damaging or destroying a hard point
    repair,  // or rearming
    capture,
    defence,
    order,  // following one
    last = order,
};

// In the order of Job. Scripts and stored records use these, so none may change.
inline constexpr std::array<std::string_view, kind_count<Job>> job_names{"kill",    "assist",  "strike", "repair",
                                                                         "capture", "defence", "order"};

// What one job has paid a pilot.
struct Earned {
    std::int64_t raw_points = 0;  // as a Fixed's, which a long round would overflow
    std::int64_t times = 0;

    [[nodiscard]] constexpr std::int64_t tenths() const { return raw_points * 10 / Fixed::one_raw; }
};

// By Job.
using Earnings = std::array<Earned, kind_count<Job>>;

}  // namespace farplane::sim
