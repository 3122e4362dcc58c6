#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/vec3.hpp"

namespace farplane::sim {

// Points of the world in 16 bits an axis, laid out so that the compiler measures many at a time. For questions of
// thousands of units, measuring them all is quicker than searching a grid.
class PointSet {
public:
    static constexpr int step = 2;  // units

    void clear();
    void add(Vec3 point);

    [[nodiscard]] std::size_t size() const { return axes_[0].size(); }
    [[nodiscard]] Vec3 operator[](std::size_t index) const;

    // To each point in the order added, in square steps. Valid until the next call.
    [[nodiscard]] std::span<const std::int32_t> squared_distances(Vec3 from);

    [[nodiscard]] static constexpr std::int32_t squared(Fixed length) {
        return (length.floor() / step) * (length.floor() / step);
    }

private:
    std::array<std::vector<std::int16_t>, 3> axes_;
    std::vector<std::int32_t> distances_;
};

}  // namespace farplane::sim
