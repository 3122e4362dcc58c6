#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/vec3.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::sim {

// Entities as points, for finding those nearest to a place, at any distance and however they crowd.
//
// They are sorted along a Morton curve, which keeps neighbours together, and then cut into leaves of 16 points and
// branches of 16 leaves. A search passes over each leaf and branch whose box is too far away. Coordinates have 16 bits
// and are laid out so that the compiler measures a whole leaf or branch at once.
class PointSet {
public:
    static constexpr int step = 2;  // units

    struct Point {
        Point() = default;
        explicit Point(Vec3 position, EntityId entity = EntityId::none);

        [[nodiscard]] Vec3 position() const;
        [[nodiscard]] std::int32_t squared_distance(const Point& other) const;  // in square steps

        std::array<std::int16_t, 3> steps{};
        EntityId id = EntityId::none;
    };

    struct Neighbour {
        std::int32_t squared_distance;  // in square steps
        std::uint32_t place;            // in points()
    };

    void assign(std::span<const Point> points);

    [[nodiscard]] std::span<const Point> points() const { return points_; }

    // The set must not be empty.
    [[nodiscard]] Neighbour nearest(Vec3 position) const;

    // Appends the ids of the nearest `count`, at most 32, in no set order. Of equally near ones it takes the same on
    // every machine.
    void append_nearest(Vec3 position, std::size_t count, std::vector<EntityId>& ids) const;

    [[nodiscard]] static constexpr std::int32_t squared(Fixed length) {
        return (length.floor() / step) * (length.floor() / step);
    }

private:
    static constexpr std::size_t fan = 16;
    using Lanes = std::array<std::int16_t, fan>;
    using Distances = std::array<std::int32_t, fan>;

    // A point is a box whose corners meet, so a leaf's points are boxes too. One that is not full repeats its last.
    struct Boxes {
        std::array<Lanes, 3> low;
        std::array<Lanes, 3> high;

        void enclose(std::size_t lane, const Boxes& children);
        [[nodiscard]] Distances distances_from(const Point& point) const;
    };

    static void build_parents(const std::vector<Boxes>& children, std::vector<Boxes>& parents);
    [[nodiscard]] std::size_t leaf_near(const Point& from) const;
    void for_each_within(const Point& from, const std::int32_t& squared_range, const auto& visit) const;

    std::vector<Point> points_;
    std::vector<Boxes> leaves_;    // of points
    std::vector<Boxes> branches_;  // of leaves
    std::vector<Boxes> roots_;     // of branches
};

}  // namespace farplane::sim
