#pragma once

#include <array>

#include "shared/math/quat.hpp"

namespace farplane::inline math {

// Points are row vectors, the translation is the last row, and a product applies left to right.
struct Matrix {
    using Row = std::array<Fixed, 4>;
    std::array<Row, 4> rows{Row{1_fx, {}, {}, {}}, Row{Fixed{}, 1_fx, {}, {}}, Row{Fixed{}, {}, 1_fx, {}},
                            Row{Fixed{}, {}, {}, 1_fx}};

    // Takes the three axes to the given vectors, and the origin to `origin`.
    [[nodiscard]] static constexpr Matrix from_axes(Vec3 x, Vec3 y, Vec3 z, Vec3 origin = {}) {
        return {{Row{x.x, x.y, x.z, {}}, Row{y.x, y.y, y.z, {}}, Row{z.x, z.y, z.z, {}},
                 Row{origin.x, origin.y, origin.z, 1_fx}}};
    }
    [[nodiscard]] static constexpr Matrix translation(Vec3 by) { return from_axes(x_axis, y_axis, z_axis, by); }

    // A negative factor mirrors.
    [[nodiscard]] static constexpr Matrix scaling(Vec3 by) {
        return from_axes(x_axis * by.x, y_axis * by.y, z_axis * by.z);
    }

    // x gains `x_by_y` times y and `x_by_z` times z; y gains `y_by_z` times z.
    [[nodiscard]] static constexpr Matrix shearing(Fixed x_by_y, Fixed x_by_z, Fixed y_by_z) {
        return from_axes(x_axis, {x_by_y, 1_fx, {}}, {x_by_z, y_by_z, 1_fx});
    }
    [[nodiscard]] static Matrix rotation(EulerAngles angles);

    // Scales evenly, turns, then moves.
    [[nodiscard]] static Matrix placing(const Pose& pose, Fixed scale = 1_fx);

    // Where axis 0, 1 or 2 goes.
    [[nodiscard]] constexpr Vec3 axis(std::size_t i) const { return {rows[i][0], rows[i][1], rows[i][2]}; }
    [[nodiscard]] constexpr Vec3 origin() const { return axis(3); }

    friend constexpr bool operator==(const Matrix&, const Matrix&) = default;
};

// Each element saturates.
[[nodiscard]] Matrix operator*(const Matrix& first, const Matrix& second);

// A direction or an offset, which the translation does not move.
[[nodiscard]] constexpr WideVec3 transform_offset(WideVec3 v, const Matrix& m) {
    const auto column = [&](std::size_t i) {
        return v.x * m.rows[0][i].raw + v.y * m.rows[1][i].raw + v.z * m.rows[2][i].raw;
    };
    return shift_rounding(WideVec3{column(0), column(1), column(2)}, Fixed::fraction_bits);
}

[[nodiscard]] constexpr Vec3 operator*(Vec3 point, const Matrix& m) {
    return narrow(transform_offset(widen(point), m) + widen(m.origin()));
}

// The inverse of a matrix that only turns and moves.
[[nodiscard]] Matrix rigid_inverse(const Matrix& m);

}  // namespace farplane::inline math
