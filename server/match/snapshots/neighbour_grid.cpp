#include "server/match/snapshots/neighbour_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace farplane::match {

static_assert(sim::max_entities < 1U << 15, "an Entry's id, and the numbers of cells and entries, must fit");

std::size_t NeighbourGrid::cell_along(std::size_t axis, int coordinate) const {
    const std::int64_t cell = std::int64_t{coordinate - axes_[axis].low} * axes_[axis].cells_per_step >> 16;
    return static_cast<std::size_t>(std::clamp<std::int64_t>(cell, 0, static_cast<std::int64_t>(side_) - 1));
}

std::size_t NeighbourGrid::cell_of(CoarsePoint point) const {
    return (cell_along(2, point.z) * side_ + cell_along(1, point.y)) * side_ + cell_along(0, point.x);
}

void NeighbourGrid::build(std::span<const Entry> entries) {
    // So few are quicker to look at than their cells would be.
    constexpr std::size_t fewest_worth_sorting = 128;
    side_ = entries.size() < fewest_worth_sorting ? 1 : static_cast<std::size_t>(std::cbrt(entries.size()));

    CoarsePoint low = entries.empty() ? CoarsePoint{} : entries.front().point;
    CoarsePoint high = low;
    for (const Entry& entry : entries) {
        const auto [x, y, z] = entry.point;
        low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
        high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
    }
    const auto fit = [&](int from, int to) { return Axis{from, static_cast<int>(side_ << 16) / (to - from + 1)}; };
    axes_ = {fit(low.x, high.x), fit(low.y, high.y), fit(low.z, high.z)};

    // A counting sort. Each cell's count becomes its end, and then its start as its entries are put in from the back.
    starts_.assign(side_ * side_ * side_ + 1, 0);
    cell_of_entry_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        cell_of_entry_[i] = static_cast<std::uint16_t>(cell_of(entries[i].point));
        ++starts_[cell_of_entry_[i]];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) entries_[--starts_[cell_of_entry_[i]]] = entries[i];
}

std::span<const NeighbourGrid::Found> NeighbourGrid::gather(CoarsePoint centre, int radius,
                                                            std::vector<Found>& storage) const {
    if (storage.size() <= entries_.size()) storage.resize(entries_.size() + 1);
    const std::size_t first_x = cell_along(0, centre.x - radius);
    const std::size_t last_x = cell_along(0, centre.x + radius);
    const std::size_t first_y = cell_along(1, centre.y - radius);
    const std::size_t last_y = cell_along(1, centre.y + radius);
    const std::size_t last_z = cell_along(2, centre.z + radius);

    // Every entry is written, and the end moves on only past those that pass: which do cannot be predicted.
    Found* end = storage.data();
    for (std::size_t z = cell_along(2, centre.z - radius); z <= last_z; ++z) {
        for (std::size_t y = first_y; y <= last_y; ++y) {
            const std::size_t row = (z * side_ + y) * side_;
            const Entry* const row_end = entries_.data() + starts_[row + last_x + 1];
            for (const Entry* entry = entries_.data() + starts_[row + first_x]; entry != row_end; ++entry) {
                const std::int32_t distance = squared_distance(entry->point, centre);
                *end = {distance, static_cast<EntityId>(entry->id), entry->alive != 0};
                end += distance <= radius * radius;
            }
        }
    }
    return {storage.data(), end};
}

}  // namespace farplane::match
