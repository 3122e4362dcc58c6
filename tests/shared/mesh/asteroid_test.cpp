#include "shared/mesh/asteroid.hpp"

#include <gtest/gtest.h>

#include <set>

#include "shared/mesh/ramp_colours.hpp"

namespace farplane::mesh {
namespace {

TEST(Asteroid, IsClosedFacesOutwardAndFillsMostOfItsSphere) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const int detail = static_cast<int>(seed % 4);
        const Mesh rock(make_asteroid(seed, detail, 500_fx));
        ASSERT_EQ(rock.faces().size(), 20U << 2 * detail);
        std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
        for (std::size_t i = 0; const Face& face : rock.faces()) {
            for (std::size_t k = 0; k < 3; ++k)
                EXPECT_TRUE(edges.emplace(face.corners[k], face.corners[(k + 1) % 3]).second);
            EXPECT_GT(dot(rock.face_normals()[i], rock.face_centres()[i]).raw, 0);
            ++i;
        }
        for (const auto& [from, to] : edges) EXPECT_TRUE(edges.contains({to, from}));
        for (const Vec3 vertex : rock.vertices()) EXPECT_NEAR(length(vertex).to_double(), 425, 75);
    }
}

TEST(Asteroid, KeepsItsShapeAtEveryDetailAndChangesWithTheSeed) {
    const MeshData coarse = make_asteroid(7, 1);
    EXPECT_TRUE(std::equal(coarse.vertices.begin(), coarse.vertices.end(), make_asteroid(7, 3).vertices.begin()));
    EXPECT_FALSE(coarse == make_asteroid(8, 1));
}

TEST(RampColours, AColourMapsToItsHueAtAnyBrightness) {
    EXPECT_EQ(nearest_ramp({255, 0, 0}), Ramp::red);
    EXPECT_EQ(nearest_ramp({0, 40, 0}), Ramp::green);
    EXPECT_EQ(nearest_ramp({0, 0, 200}), Ramp::blue);
    EXPECT_EQ(nearest_ramp({30, 30, 30}), Ramp::grey);
    EXPECT_EQ(nearest_ramp({}), Ramp::grey);
}

}  // namespace
}  // namespace farplane::mesh
