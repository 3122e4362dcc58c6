#include "shared/mesh/sweep.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "shared/math/random.hpp"
#include "shared/mesh/asteroid.hpp"
#include "shared/mesh/triangle_bvh.hpp"

namespace farplane::mesh {
namespace {

double exact_dot(Vec3 a, Vec3 b) {
    return a.x.to_double() * b.x.to_double() + a.y.to_double() * b.y.to_double() + a.z.to_double() * b.z.to_double();
}

TEST(SweepSphere, AgreesWithTheQuadraticInDoubles) {
    Random random(1);
    int hits = 0;
    for (int trial = 0; trial < 20'000; ++trial) {
        const Fixed scale = trial % 2 == 0 ? 60_fx : 4000_fx;
        const Vec3 start = random.in_cube(scale);
        const Vec3 move = random.in_cube(scale);
        const Fixed radius = random.between(scale / 10, scale);
        const double a = exact_dot(move, move);
        const double b = exact_dot(start, move);
        const double c = exact_dot(start, start) - radius.to_double() * radius.to_double();
        const double half_chord_squared = b * b / a - c;
        const double entry = c <= 0 ? 0 : (-b - std::sqrt(b * b - a * c)) / a;
        if (std::abs(half_chord_squared) < scale.to_double() / 10 || std::abs(entry - 1) < 0.001) continue;

        const std::optional<Fixed> fraction = sweep_sphere(start, move, radius);
        ASSERT_EQ(fraction.has_value(), entry >= 0 && entry <= 1);
        if (!fraction) continue;
        ASSERT_NEAR(fraction->to_double(), entry, 0.001);
        ++hits;
    }
    EXPECT_GT(hits, 3000);
    EXPECT_FALSE(sweep_sphere({32000_fx, 32000_fx, 32000_fx}, {-4000_fx, -4000_fx, -4000_fx}, 3000_fx));
}

TEST(TriangleBvh, NothingSlipsThroughTheCornersAndEdgesOfAClosedMesh) {
    const MeshData ball = make_sphere(3, 2900_fx);
    const TriangleBvh tree(ball);
    for (const Face& face : ball.faces) {
        const Vec3 corner = ball.vertices[face.corners[0]];
        for (const Vec3 aim : {corner, (corner + ball.vertices[face.corners[1]]) / 2}) {
            const std::optional<Hit> hit = tree.trace(aim * 4, {});
            ASSERT_TRUE(hit);
            ASSERT_NEAR(hit->fraction.to_double(), 0.75, 0.0001);
            ASSERT_GT(dot(hit->normal, unit(aim)), 0.99_fx);
            ASSERT_FALSE(tree.trace({}, aim * 4)) << "what is inside can get out";
        }
    }
}

TEST(TriangleBvh, MeasuresToFacesEdgesAndCorners) {
    const TriangleBvh square(
        {{{0_fx, 0_fx, 0_fx}, {2000_fx, 0_fx, 0_fx}, {2000_fx, 2000_fx, 0_fx}, {0_fx, 2000_fx, 0_fx}},
         {{{0, 1, 2, 3}, 4}}});
    const Box extent{{}, {2000_fx, 2000_fx, 0_fx}};
    Random random(2);
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec3 point = Vec3{1000_fx, 1000_fx, 0_fx} + random.in_cube(1600_fx);
        const Vec3 offset = point - clamped(point, extent);
        const double expected = std::sqrt(exact_dot(offset, offset));
        const std::optional<Proximity> found = square.nearest(point, 900_fx);
        ASSERT_EQ(found.has_value(), expected < 900);
        if (!found) continue;
        ASSERT_NEAR(found->distance.to_double(), expected, 0.05);
        ASSERT_GT(dot(found->away, unit(offset)), 0.999_fx);
    }
}

TEST(TriangleBvh, FindsWhatTryingEveryFaceFinds) {
    const MeshData rock = make_asteroid(3, 2, 1000_fx);
    const TriangleBvh tree(rock);
    std::vector<TriangleBvh> faces;
    faces.reserve(rock.faces.size());
    for (const Face& face : rock.faces) faces.emplace_back(MeshData{rock.vertices, {face}});

    Random random(4);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 from = random.in_cube(1500_fx);
        const Vec3 to = random.in_cube(1500_fx);
        constexpr Hit no_hit{2_fx};
        constexpr Proximity out_of_range{500_fx};
        Fixed first = no_hit.fraction;
        Fixed nearest = out_of_range.distance;
        for (const TriangleBvh& face : faces) {
            first = std::min(first, face.trace(from, to).value_or(no_hit).fraction);
            nearest = std::min(nearest, face.nearest(from, 500_fx).value_or(out_of_range).distance);
        }
        ASSERT_EQ(tree.trace(from, to).value_or(no_hit).fraction, first);
        ASSERT_NEAR(tree.nearest(from, 500_fx).value_or(out_of_range).distance.to_double(), nearest.to_double(), 0.05);
    }
}

}  // namespace
}  // namespace farplane::mesh
