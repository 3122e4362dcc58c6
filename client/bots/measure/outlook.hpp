#pragma once

#include "client/bots/measure/threshold.hpp"

namespace farplane::bots {

// The most that the rest of a run could add to a threshold's figures.
struct Remainder {
    double bot_seconds = 0;
    std::uint64_t joins = 0;
    std::uint64_t newcomers = 0;  // bots that have never been in
};

// False only if the threshold would still be broken after the best remainder that there could be. For example, p99<100
// cannot recover once the samples over 100 ms are more than 1% of all that the whole run will have.
[[nodiscard]] bool can_recover(const Threshold& threshold, const Period& so_far, const Remainder& remainder);

// The same for a generator that is_overloaded.
[[nodiscard]] bool can_catch_up(Measurements so_far, const Remainder& remainder);

}  // namespace farplane::bots
