#include "client/render/pipeline/strip.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "shared/math/random.hpp"
#include "shared/mesh/asteroid.hpp"

namespace farplane::render {
namespace {

// The id of each triangle in its strip, which must hold each once and wound as it was.
std::vector<std::size_t> ids_in_strip(const std::vector<IndexedTriangle>& triangles) {
    const std::vector<StripVertex> strip = make_strip(triangles);
    std::vector<std::size_t> ids(triangles.size());
    std::vector<int> times_seen(triangles.size());
    for (std::size_t id = 0; id < strip.size(); ++id) {
        const std::uint32_t triangle = strip[id].triangle;
        if (triangle == IndexedTriangle::none) continue;
        std::array corners{strip[id].vertex, strip.at(id + 1).vertex, strip.at(id + 2).vertex};
        if (id % 2 != 0) std::swap(corners[1], corners[2]);
        for (int turn = 0; turn < 2 && corners != triangles[triangle].corners; ++turn) {
            std::ranges::rotate(corners, corners.begin() + 1);
        }
        EXPECT_EQ(corners, triangles[triangle].corners) << id;
        ids[triangle] = id;
        ++times_seen[triangle];
    }
    EXPECT_EQ(times_seen, std::vector(triangles.size(), 1));
    return ids;
}

TEST(Strip, TakesLittleMoreThanAVertexForEachTriangleOfASphere) {
    std::vector<IndexedTriangle> triangles;
    for (const mesh::Face& face : mesh::make_sphere(3).faces) {
        triangles.push_back({{face.corners[0], face.corners[1], face.corners[2]}});
    }
    EXPECT_LT(std::ranges::max(ids_in_strip(triangles)), triangles.size() * 5 / 4);
}

// Few vertices, so that many triangles are repeated, flipped or degenerate, or share an edge with several others.
TEST(Strip, HoldsEveryTriangleOfAnyTangle) {
    Random random(1);
    for (std::size_t count = 0; count < 60; ++count) {
        std::vector<IndexedTriangle> triangles(count);
        for (IndexedTriangle& triangle : triangles)
            triangle.corners = {random.below(6), random.below(6), random.below(6)};
        for (std::uint32_t i = 0; i < count / 4 * 2; ++i) triangles[i].partner = i ^ 1;
        EXPECT_EQ(ids_in_strip(triangles).size(), count);
    }
}

TEST(Strip, KeepsTheHalvesOfEachQuadTogether) {
    constexpr std::uint32_t side = 9;
    std::vector<IndexedTriangle> triangles;
    for (std::uint32_t corner = 0; corner < side * (side - 1); ++corner) {
        if (corner % side == side - 1) continue;
        const auto first = static_cast<std::uint32_t>(triangles.size());
        triangles.push_back({{corner, corner + 1, corner + side + 1}, first + 1});
        triangles.push_back({{corner, corner + side + 1, corner + side}, first});
    }
    const std::vector<std::size_t> ids = ids_in_strip(triangles);
    for (std::size_t i = 0; i < ids.size(); i += 2) {
        EXPECT_LE(std::max(ids[i], ids[i + 1]) - std::min(ids[i], ids[i + 1]), 2U) << i;
    }
}

}  // namespace
}  // namespace farplane::render
