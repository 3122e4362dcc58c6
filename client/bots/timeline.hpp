#pragma once

#include <vector>

#include "client/bots/tally.hpp"

namespace farplane::bots {

// A run in slices of equal length. When there are too many, each two become one, so it never grows past a size.
class Timeline {
public:
    static constexpr std::size_t max_slices = 128;

    // Adds a period that begins `at` this long into the run, and lies within one second of it.
    void add(Duration at, const Period& period);

    // Adds the run of another generator, which began `offset` later.
    void overlay(const Timeline& other, Duration offset);

    Duration interval = std::chrono::seconds(1);
    std::vector<Period> slices;

private:
    void coarsen();
    Period& slice_at(Duration at);
};

}  // namespace farplane::bots
