#include "client/bots/measure/time_series.hpp"

#include <algorithm>

namespace farplane::bots {

void TimeSeries::add(Duration at, const Period& period) { slice_at(at).append(period.with_only(period.measured)); }

void TimeSeries::add_concurrent(const TimeSeries& other, Duration offset) {
    TimeSeries shifted{.interval = std::max(interval, other.interval)};
    Duration middle = offset + other.interval / 2;
    for (const Period& slice : other.slices) {
        shifted.add(middle, slice);
        middle += other.interval;
    }
    while (interval < shifted.interval) coarsen();
    slices.resize(std::max(slices.size(), shifted.slices.size()));
    for (std::size_t i = 0; i < shifted.slices.size(); ++i) slices[i].add_concurrent(shifted.slices[i]);
}

void TimeSeries::coarsen() {
    std::vector<Period> joined((slices.size() + 1) / 2);
    for (std::size_t i = 0; i < slices.size(); ++i) joined[i / 2].append(slices[i]);
    slices = std::move(joined);
    interval *= 2;
}

Period& TimeSeries::slice_at(Duration at) {
    while (at >= interval * static_cast<int>(max_slices)) coarsen();
    const auto index = static_cast<std::size_t>(at / interval);
    slices.resize(std::max(slices.size(), index + 1));
    return slices[index];
}

}  // namespace farplane::bots
