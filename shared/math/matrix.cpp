#include "shared/math/matrix.hpp"

namespace farplane::inline math {

Matrix Matrix::rotation(EulerAngles angles) { return placing({.orientation = Quat::from_angles(angles)}); }

Matrix Matrix::placing(const Pose& pose, Fixed scale) {
    const Basis basis = basis_of(pose.orientation);
    return from_axes(basis.right * scale, basis.up * scale, basis.forward * scale, pose.position);
}

Matrix operator*(const Matrix& first, const Matrix& second) {
    Matrix product;
    for (std::size_t row = 0; row < 4; ++row) {
        for (std::size_t column = 0; column < 4; ++column) {
            Int128 sum = 0;
            for (std::size_t i = 0; i < 4; ++i)
                sum += std::int64_t{first.rows[row][i].raw} * second.rows[i][column].raw;
            product.rows[row][column] = {
                saturate(static_cast<std::int64_t>(shift_rounding(sum, Fixed::fraction_bits)))};
        }
    }
    return product;
}

Matrix rigid_inverse(const Matrix& m) {
    const auto undo = [&m](Vec3 v) { return Vec3{dot(v, m.axis(0)), dot(v, m.axis(1)), dot(v, m.axis(2))}; };
    return Matrix::from_axes(undo(x_axis), undo(y_axis), undo(z_axis), -undo(m.origin()));
}

}  // namespace farplane::inline math
