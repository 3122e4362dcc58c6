#include "shared/math/matrix.hpp"

#include <gtest/gtest.h>

#include "shared/math/random.hpp"

namespace farplane::inline math {
namespace {

void expect_near(Vec3 actual, Vec3 expected, Fixed tolerance = 0.001_fx) {
    EXPECT_LT(distance(actual, expected).raw, tolerance.raw);
}

Matrix top_left(Fixed a, Fixed b, Fixed c, Fixed d) { return Matrix::from_axes({a, b, {}}, {c, d, {}}, z_axis); }

TEST(Matrix, MultipliesRowsByColumns) {
    EXPECT_EQ(top_left(2_fx, 3_fx, 1_fx, 2_fx) * top_left(5_fx, 6_fx, 3_fx, 0_fx), top_left(19_fx, 12_fx, 11_fx, 6_fx));
}

TEST(Matrix, TurnsByRollThenPitchThenYaw) {
    expect_near(z_axis * Matrix::rotation({.yaw = 90_deg}), x_axis);
    expect_near(z_axis * Matrix::rotation({.pitch = 90_deg}), -y_axis);
    expect_near(x_axis * Matrix::rotation({.roll = 90_deg}), y_axis);
    expect_near(x_axis * Matrix::rotation({90_deg, 90_deg, 90_deg}), x_axis);
}

TEST(Matrix, AProductAppliesLeftToRight) {
    const Matrix all = Matrix::scaling({-2_fx, 3_fx, 1_fx}) * Matrix::shearing(1_fx, 10_fx, 100_fx) *
                       Matrix::translation({0.5_fx, {}, 7_fx});
    EXPECT_EQ((Vec3{1_fx, 1_fx, 1_fx} * all), (Vec3{11.5_fx, 103_fx, 8_fx}));
}

TEST(Matrix, TheRigidInverseLeadsBack) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const Matrix placing = Matrix::placing({random.in_cube(16000_fx), random.orientation()});
        const Vec3 point = random.in_cube(100_fx);
        expect_near(point * placing * rigid_inverse(placing), point, 0.02_fx);
    }
}

}  // namespace
}  // namespace farplane::inline math
