#include "server/match/snapshots/neighbour_grid.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace farplane::match {

// Distances are worked out for this many entries at a time, by a loop that the compiler vectorises.
constexpr std::size_t entries_per_block = 8;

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
    tags_.resize(entries.size());
    for (std::vector<std::int16_t>& axis : coordinates_) axis.resize(entries.size() + entries_per_block);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::size_t place = --starts_[cell_of_entry_[i]];
        coordinates_[0][place] = entries[i].point.x;
        coordinates_[1][place] = entries[i].point.y;
        coordinates_[2][place] = entries[i].point.z;
        tags_[place] = entries[i].tag;
    }
}

// Every entry is written, and the end moves on only past those that pass: which do cannot be predicted.
NeighbourGrid::Found* NeighbourGrid::gather_row(std::size_t begin, std::size_t end, CoarsePoint centre,
                                                std::int32_t squared_radius, Found* found) const {
    const auto squared_gap = [](std::int16_t a, std::int16_t b) {
        const auto gap = static_cast<std::int16_t>(a - b);
        return gap * gap;
    };
    for (; begin < end; begin += entries_per_block) {
        const std::int16_t* x = &coordinates_[0][begin];
        const std::int16_t* y = &coordinates_[1][begin];
        const std::int16_t* z = &coordinates_[2][begin];
        std::array<std::int32_t, entries_per_block> distances;
        std::int32_t any_within = 0;  // in its sign
        for (std::size_t i = 0; i < entries_per_block; ++i) {
            distances[i] = squared_gap(x[i], centre.x) + squared_gap(y[i], centre.y) + squared_gap(z[i], centre.z);
            any_within |= distances[i] - squared_radius - 1;
        }
        if (any_within >= 0) continue;
        for (std::size_t i = 0; i < std::min(entries_per_block, end - begin); ++i) {
            *found = {distances[i], tags_[begin + i]};
            found += distances[i] <= squared_radius;
        }
    }
    return found;
}

std::span<const NeighbourGrid::Found> NeighbourGrid::gather(CoarsePoint centre, int radius,
                                                            std::vector<Found>& storage) const {
    if (storage.size() <= size()) storage.resize(size() + 1);
    const std::size_t first_x = cell_along(0, centre.x - radius);
    const std::size_t last_x = cell_along(0, centre.x + radius);
    const std::size_t first_y = cell_along(1, centre.y - radius);
    const std::size_t last_y = cell_along(1, centre.y + radius);
    const std::size_t last_z = cell_along(2, centre.z + radius);

    Found* end = storage.data();
    for (std::size_t z = cell_along(2, centre.z - radius); z <= last_z; ++z) {
        for (std::size_t y = first_y; y <= last_y; ++y) {
            const std::size_t row = (z * side_ + y) * side_;
            end = gather_row(starts_[row + first_x], starts_[row + last_x + 1], centre, radius * radius, end);
        }
    }
    return {storage.data(), end};
}

}  // namespace farplane::match
