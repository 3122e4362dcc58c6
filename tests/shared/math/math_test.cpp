#include <cmath>
#include <numbers>

#include "shared/math/plane.hpp"
#include "shared/math/random.hpp"
#include "tests/support/property.hpp"

namespace farplane::inline math {
namespace {

constexpr double fixed_step = 1.0 / 65536;

double radians(Angle angle) { return angle.signed_raw() * std::numbers::pi / 2147483648.0; }
double real_length(Vec3 v) { return std::hypot(v.x.to_double(), v.y.to_double(), v.z.to_double()); }

// The difference of two points of the world, at any scale, and often between opposite faces.
Vec3 any_difference(Random& random) {
    const int shift = random.chance(0.5_fx) ? 0 : random.between(0, 28);
    const auto component = [&] {
        const Fixed face = random.chance(0.5_fx) ? 32000_fx : -32000_fx;
        return Fixed{(random.chance(0.4_fx) ? face : random.between(-32000_fx, 32000_fx)).raw >> shift};
    };
    return {component(), component(), component()};
}

void expect_near(Vec3 actual, Vec3 expected) { EXPECT_LE(real_length(actual - expected), 3 * fixed_step); }

TEST(Fixed, ConvertsToTheNearestRawValue) {
    EXPECT_EQ((34.23432_fx).raw, 2243580);
    EXPECT_EQ(Fixed::from_double(-34.23432).raw, -2243580);
    EXPECT_EQ((-1.5_fx).floor(), -2);
    EXPECT_EQ((-1.5_fx).round(), -1);
}

TEST(Fixed, DivisionSaturatesAndIsDefinedForZero) {
    EXPECT_EQ((1_fx / 0_fx).raw, INT32_MAX);
    EXPECT_EQ((-1_fx / 0_fx).raw, -INT32_MAX);
    EXPECT_EQ((0_fx / 0_fx).raw, 0);
    EXPECT_EQ((1_fx / 0).raw, INT32_MAX);
    EXPECT_EQ((32000_fx / 0.25_fx).raw, INT32_MAX);
}

TEST(Fixed, ArithmeticMatchesDoubles) {
    check_property([](std::uint64_t seed) {
        Random random(seed);
        const Fixed a = any_difference(random).x;
        const Fixed small = random.between(-1_fx, 1_fx);
        const Fixed large = random.between(1_fx, 32000_fx);
        RC_ASSERT(std::abs((a * small).to_double() - a.to_double() * small.to_double()) <= fixed_step / 2);
        RC_ASSERT(std::abs((a / large).to_double() - a.to_double() / large.to_double()) < fixed_step);
        RC_ASSERT(std::abs(sqrt(large).to_double() - std::sqrt(large.to_double())) < fixed_step);
    });
}

TEST(SquareRoot, IsExactAroundEverySquare) {
    Random random(1);
    for (int i = 0; i < 300'000; ++i) {
        const std::uint64_t root = std::max<std::uint64_t>(random.next() >> random.between(32, 63), 1);
        ASSERT_EQ(square_root(root * root), root);
        ASSERT_EQ(square_root(root * root - 1), root - 1);
        ASSERT_EQ(square_root(root * root + 2 * root), root);
    }
    EXPECT_EQ(square_root(UINT64_MAX), UINT32_MAX);
}

TEST(Angle, WrapsByItself) {
    EXPECT_EQ(270_deg + 180_deg, 90_deg);
    EXPECT_EQ((270_deg).degrees(), -90_fx);
    EXPECT_EQ(sin(90_deg), Unit::one());
    EXPECT_EQ(cos(180_deg), -Unit::one());
}

TEST(Angle, TrigonometryMatchesDoubles) {
    check_property(
        [](std::uint64_t seed) {
            Random random(seed);
            const Angle angle = random.angle();
            RC_ASSERT(std::abs(sin(angle).to_double() - std::sin(radians(angle))) < 4e-9);
            RC_ASSERT(std::abs(cos(angle).to_double() - std::cos(radians(angle))) < 4e-9);
            const Vec3 v = any_difference(random);
            const double error = radians(atan2(v.y, v.x)) - std::atan2(v.y.to_double(), v.x.to_double());
            RC_ASSERT(std::abs(std::remainder(error, 2 * std::numbers::pi)) < 1e-7);
            const Fixed cosine = std::clamp(random.between(-1.1_fx, 1.1_fx), -1_fx, 1_fx);
            RC_ASSERT(std::abs(radians(acos(cosine)) - std::acos(cosine.to_double())) < 1e-7);
        },
        5000);
}

TEST(Vec3, CrossProductAndLength) {
    const Vec3 product = cross({0_fx, -2_fx, 5_fx}, {3_fx, -2_fx, 0_fx});
    EXPECT_EQ(product, (Vec3{10_fx, 15_fx, 6_fx}));
    EXPECT_EQ(length(product), 19_fx);
}

TEST(Vec3, LengthAndDirectionMatchDoublesAcrossTheWorld) {
    check_property([](std::uint64_t seed) {
        Random random(seed);
        const Vec3 v = any_difference(random);
        RC_PRE(v != Vec3{});
        RC_ASSERT(std::abs(static_cast<double>(length_raw(v)) * fixed_step - real_length(v)) < 1.001 * fixed_step);
        RC_ASSERT(std::abs(unit(v).y.to_double() - v.y.to_double() / real_length(v)) < 0.51 * fixed_step);
        RC_ASSERT(std::abs(dot(unit(v), perpendicular(v)).raw) <= 2);
        RC_ASSERT(std::abs(real_length(perpendicular(v)) - 1) < 2 * fixed_step);
    });
    EXPECT_EQ(unit(Vec3{}), Vec3{});
}

TEST(Plane, PassesThroughThreePoints) {
    const Plane plane = Plane::through({3_fx, 3_fx, 3_fx}, {8_fx, 1_fx, 3_fx}, {7_fx, 4_fx, 1_fx});
    const double scale = std::hypot(4.0, 10.0, 13.0);
    EXPECT_NEAR(plane.normal.x.to_double() * scale, 4, 1e-3);
    EXPECT_NEAR(plane.normal.y.to_double() * scale, 10, 1e-3);
    EXPECT_NEAR(plane.normal.z.to_double() * scale, 13, 1e-3);
    EXPECT_NEAR(plane.distance.to_double() * scale, 81, 2e-3);
    EXPECT_EQ(height_above_raw(plane, {}), -plane.distance.raw);
}

TEST(Quat, QuarterTurnsFollowTheConventions) {
    expect_near(rotate(z_axis, Quat::from_angles({.yaw = 90_deg})), x_axis);
    expect_near(rotate(z_axis, Quat::from_angles({.pitch = 90_deg})), -y_axis);
    expect_near(rotate(x_axis, Quat::from_angles({.roll = 90_deg})), y_axis);
    expect_near(rotate(z_axis, Quat::about(y_axis, 90_deg)), x_axis);
}

TEST(Quat, RotationMatchesDoublesAcrossTheWorld) {
    check_property([](std::uint64_t seed) {
        Random random(seed);
        const Vec3 v = any_difference(random);
        const EulerAngles angles{random.angle(), random.angle(), random.angle()};
        double x = v.x.to_double();
        double y = v.y.to_double();
        double z = v.z.to_double();
        const auto turn = [](double& a, double& b, Angle angle) {
            const double c = std::cos(radians(angle));
            const double s = std::sin(radians(angle));
            std::tie(a, b) = std::pair(a * c - b * s, a * s + b * c);
        };
        turn(x, y, angles.roll);
        turn(y, z, angles.pitch);
        turn(z, x, angles.yaw);
        const WideVec3 result = rotate_wide(v, Quat::from_angles(angles));
        const auto real = [](std::int64_t raw) { return static_cast<double>(raw) * fixed_step; };
        RC_ASSERT(std::hypot(real(result.x) - x, real(result.y) - y, real(result.z) - z) < 0.002);
    });
}

TEST(Quat, SurvivesTheTripThroughItsBasis) {
    check_property([](std::uint64_t seed) {
        const Quat q = Random(seed).orientation();
        RC_ASSERT(angle_between(Quat::from_basis(basis_of(q)), q) < 0.005_deg);
    });
}

TEST(Quat, LooksAlongItsOwnUpVector) {
    for (const Vec3 forward : {y_axis, -y_axis}) expect_near(forward_of(Quat::looking(forward, y_axis)), forward);
}

TEST(Quat, KeepsItsLengthThroughAnHourOfTurning) {
    Quat q;
    for (int tick = 0; tick < 60 * 3600; ++tick) q = turned(q, {1.5_deg, 0.7_deg, 2.6_deg});
    EXPECT_NEAR(real_length(rotate(z_axis * 10000, q)), 10000, 0.001);
}

TEST(Quat, BlendsAlongTheShorterArc) {
    const Quat from = Quat::from_angles({.yaw = 170_deg});
    const Quat to = Quat::from_angles({.yaw = -170_deg});
    EXPECT_NEAR(angle_between(from, to).degrees().to_double(), 20, 1e-3);
    expect_near(forward_of(nlerp(from, to, 0.5_fx)), -z_axis);
}

TEST(Random, GivesSplitMix64sPublishedSequence) {
    Random random(1234567);
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Random, ReachesBothEndsOfARangeAndNoFurther) {
    Random random(7);
    std::array<int, 5> counts{};
    for (int i = 0; i < 5000; ++i) ++counts.at(static_cast<std::size_t>(random.between(-2, 2) + 2));
    for (const int count : counts) EXPECT_NEAR(count, 1000, 100);
}

}  // namespace
}  // namespace farplane::inline math
