#include "shared/sim/physics/point_set.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace farplane::sim {
namespace {

using Point = PointSet::Point;

// The curve visits cells of 128 units, of which the world has 256 along each axis.
constexpr int curve_cell_shift = 6;
constexpr int curve_axis_bits = 8;

// Each bit of a byte, moved to three times its place.
constexpr auto spread_bits = [] {
    std::array<std::uint32_t, 1 << curve_axis_bits> table{};
    for (std::uint32_t value = 0; value < table.size(); ++value) {
        for (int bit = 0; bit < curve_axis_bits; ++bit) table[value] |= ((value >> bit) & 1U) << (3 * bit);
    }
    return table;
}();

std::uint32_t place_on_curve(const Point& point) {
    const auto spread = [](std::int16_t steps) {
        return spread_bits[static_cast<std::uint8_t>((steps >> curve_cell_shift) + (1 << (curve_axis_bits - 1)))];
    };
    return spread(point.steps[0]) | spread(point.steps[1]) << 1 | spread(point.steps[2]) << 2;
}

// A radix sort, a byte at a time.
void sort_along_curve(std::span<const Point> points, std::vector<Point>& sorted) {
    constexpr int index_bits = 32;
    constexpr std::size_t passes = 3;
    const auto digit = [](std::uint64_t key, std::size_t pass) { return (key >> (index_bits + 8 * pass)) & 0xFF; };

    std::vector<std::uint64_t> keys(points.size());
    std::array<std::array<std::uint32_t, 256>, passes> starts{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        keys[i] = std::uint64_t{place_on_curve(points[i])} << index_bits | i;
        for (std::size_t pass = 0; pass < passes; ++pass) ++starts[pass][digit(keys[i], pass)];
    }
    std::vector<std::uint64_t> spare(keys.size());
    for (std::size_t pass = 0; pass < passes; ++pass) {
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts[pass]) total += std::exchange(start, total);
        for (const std::uint64_t key : keys) spare[starts[pass][digit(key, pass)]++] = key;
        keys.swap(spare);
    }
    sorted.resize(points.size());
    for (std::size_t i = 0; i < keys.size(); ++i) sorted[i] = points[static_cast<std::uint32_t>(keys[i])];
}

std::int16_t in_steps(Fixed coordinate) { return static_cast<std::int16_t>(coordinate.floor() / PointSet::step); }

// std::nth_element for a few distinct keys. It is quicker, since its partition has no branch to mispredict.
void select_nth(std::span<std::uint64_t> keys, std::size_t nth) {
    while (keys.size() > 1) {
        std::swap(keys[keys.size() / 2], keys.back());
        const std::uint64_t pivot = keys.back();
        std::size_t lower = 0;
        for (std::uint64_t& key : keys.first(keys.size() - 1)) {
            const bool is_lower = key < pivot;
            std::swap(key, keys[lower]);
            lower += is_lower ? 1U : 0U;
        }
        std::swap(keys[lower], keys.back());
        if (nth == lower) return;
        if (nth < lower) {
            keys = keys.first(lower);
        } else {
            keys = keys.subspan(lower + 1);
            nth -= lower + 1;
        }
    }
}

// The first of the least.
std::size_t least_of(const auto& distances) {
    return static_cast<std::size_t>(std::ranges::min_element(distances) - distances.begin());
}

}  // namespace

PointSet::Point::Point(Vec3 position, EntityId entity)
    : steps{in_steps(position.x), in_steps(position.y), in_steps(position.z)}, id(entity) {}

Vec3 PointSet::Point::position() const {
    return {Fixed::from_int(steps[0] * step), Fixed::from_int(steps[1] * step), Fixed::from_int(steps[2] * step)};
}

std::int32_t PointSet::Point::squared_distance(const Point& other) const {
    std::int32_t sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::int32_t gap = steps[axis] - other.steps[axis];
        sum += gap * gap;
    }
    return sum;
}

void PointSet::Boxes::enclose(std::size_t lane, const Boxes& children) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::int16_t lowest = std::numeric_limits<std::int16_t>::max();
        std::int16_t highest = std::numeric_limits<std::int16_t>::min();
        for (std::size_t i = 0; i < fan; ++i) {
            lowest = std::min(lowest, children.low[axis][i]);
            highest = std::max(highest, children.high[axis][i]);
        }
        low[axis][lane] = lowest;
        high[axis][lane] = highest;
    }
}

PointSet::Distances PointSet::Boxes::distances_from(const Point& point) const {
    Distances distances{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::int16_t from = point.steps[axis];
        for (std::size_t i = 0; i < fan; ++i) {
            const std::int16_t lowest = low[axis][i];
            const std::int16_t highest = high[axis][i];
            const std::int16_t not_below = from > lowest ? from : lowest;
            const auto gap = static_cast<std::int16_t>((not_below < highest ? not_below : highest) - from);
            distances[i] += std::int32_t{gap} * gap;
        }
    }
    return distances;
}

void PointSet::assign(std::span<const Point> points) {
    if (points.size() > 2 * fan) {
        sort_along_curve(points, points_);
    } else {
        points_.assign(points.begin(), points.end());
    }
    leaves_.resize((points_.size() + fan - 1) / fan);
    for (std::size_t first = 0; Boxes& leaf : leaves_) {
        for (std::size_t lane = 0; lane < fan; ++lane) {
            const Point& point = points_[std::min(first + lane, points_.size() - 1)];
            for (std::size_t axis = 0; axis < 3; ++axis) leaf.low[axis][lane] = point.steps[axis];
        }
        leaf.high = leaf.low;
        first += fan;
    }
    build_parents(leaves_, branches_);
    build_parents(branches_, roots_);
}

void PointSet::build_parents(const std::vector<Boxes>& children, std::vector<Boxes>& parents) {
    parents.resize((children.size() + fan - 1) / fan);
    for (std::size_t i = 0; i < parents.size() * fan; ++i)
        parents[i / fan].enclose(i % fan, children[std::min(i, children.size() - 1)]);
}

// Takes the nearest box at each level, which gives a search a good first bound.
std::size_t PointSet::leaf_near(const Point& from) const {
    std::size_t branch = 0;
    std::int32_t least = std::numeric_limits<std::int32_t>::max();
    for (std::size_t root = 0; root < roots_.size(); ++root) {
        const Distances distances = roots_[root].distances_from(from);
        const std::size_t lane = least_of(distances);
        if (distances[lane] >= least) continue;
        least = distances[lane];
        branch = root * fan + lane;
    }
    return branch * fan + least_of(branches_[branch].distances_from(from));
}

// Calls visit(first, distances) for each leaf that has points within the range, which the visitor may shorten.
void PointSet::for_each_within(const Point& from, const std::int32_t& squared_range, const auto& visit) const {
    const auto descend = [&](const Boxes& parent, std::size_t number, std::size_t children, const auto& enter) {
        const Distances distances = parent.distances_from(from);
        const std::size_t first = number * fan;
        for (std::size_t lane = 0; lane < std::min(fan, children - first); ++lane) {
            if (distances[lane] <= squared_range) enter(first + lane);
        }
    };
    for (std::size_t root = 0; root < roots_.size(); ++root) {
        descend(roots_[root], root, branches_.size(), [&](std::size_t branch) {
            descend(branches_[branch], branch, leaves_.size(),
                    [&](std::size_t leaf) { visit(leaf * fan, leaves_[leaf].distances_from(from)); });
        });
    }
}

PointSet::Neighbour PointSet::nearest(Vec3 position) const {
    const Point from(position);
    Neighbour best{std::numeric_limits<std::int32_t>::max(), 0};
    const auto keep_nearest = [&](std::size_t first, const Distances& distances) {
        const std::size_t lane = least_of(distances);
        if (distances[lane] < best.squared_distance) best = {distances[lane], static_cast<std::uint32_t>(first + lane)};
    };
    const std::size_t home = leaf_near(from);
    keep_nearest(home * fan, leaves_[home].distances_from(from));
    for_each_within(from, best.squared_distance, keep_nearest);
    return best;
}

void PointSet::append_nearest(Vec3 position, std::size_t count, std::vector<EntityId>& ids) const {
    if (points_.size() <= count) {
        for (const Point& point : points_) ids.push_back(point.id);
        return;
    }

    // A candidate is its distance above its id, so that no two are equal. When there are twice too many, the nearest
    // `count` are kept, and the range shrinks to the farthest of those.
    constexpr int id_bits = 16;
    constexpr std::size_t most_candidates = 4 * fan;
    std::array<std::uint64_t, most_candidates + fan> candidates{};
    std::size_t found = 0;
    std::int32_t squared_range = std::numeric_limits<std::int32_t>::max();
    const auto keep_nearest = [&] {
        select_nth(std::span(candidates).first(found), count - 1);
        squared_range = static_cast<std::int32_t>(candidates[count - 1] >> id_bits);
        found = count;
    };
    const auto add_leaf = [&](std::size_t first, const Distances& distances) {
        std::int32_t least = std::numeric_limits<std::int32_t>::max();
        for (const std::int32_t distance : distances) least = std::min(least, distance);
        if (least > squared_range) return;
        for (std::size_t lane = 0; lane < std::min(fan, points_.size() - first); ++lane) {
            candidates[found] =
                static_cast<std::uint64_t>(distances[lane]) << id_bits | index_of(points_[first + lane].id);
            found += distances[lane] <= squared_range ? 1U : 0U;
        }
        if (found > 2 * count) keep_nearest();
    };

    // The leaves on each side of the nearest give the first range.
    const Point from(position);
    constexpr std::size_t first_leaves = 3;
    const std::size_t end_leaf = std::min(std::max(leaf_near(from) + 2, first_leaves), leaves_.size());
    const std::size_t first_leaf = end_leaf - std::min(first_leaves, end_leaf);
    for (std::size_t leaf = first_leaf; leaf < end_leaf; ++leaf)
        add_leaf(leaf * fan, leaves_[leaf].distances_from(from));
    keep_nearest();

    for_each_within(from, squared_range, [&](std::size_t first, const Distances& distances) {
        if (first < first_leaf * fan || first >= end_leaf * fan) add_leaf(first, distances);
    });
    keep_nearest();
    for (std::size_t i = 0; i < count; ++i) ids.push_back(EntityId{static_cast<std::uint16_t>(candidates[i])});
}

}  // namespace farplane::sim
