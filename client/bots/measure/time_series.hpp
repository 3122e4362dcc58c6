#pragma once

#include <vector>

#include "client/bots/measure/measurements.hpp"

namespace farplane::bots {

// A run's measurements in slices of equal length, for the charts. When there are too many slices, neighbours are joined
// in pairs, so a long run takes no more memory than a short one.
class TimeSeries {
public:
    static constexpr std::size_t max_slices = 128;

    // Adds a period of a second or less, which begins `at` this long into the run. Its groups and servers are not kept.
    void add(Duration at, const Period& period);

    // Adds the run of another generator, which began `offset` later.
    void add_concurrent(const TimeSeries& other, Duration offset);

    // Joins neighbouring slices in pairs.
    void coarsen();

    Duration interval = std::chrono::seconds(1);
    std::vector<Period> slices;

private:
    Period& slice_at(Duration at);
};

}  // namespace farplane::bots
