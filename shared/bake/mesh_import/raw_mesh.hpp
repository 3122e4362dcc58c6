#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/bake/mesh_import/double_vec3.hpp"
#include "shared/bake/mesh_import/material.hpp"

namespace farplane::bake::mesh_import {

inline constexpr std::size_t max_triangles_in_file = 2'000'000;
inline constexpr std::size_t max_points_in_file = 6'000'000;
inline constexpr std::size_t max_polygon_corners = 4096;
inline constexpr std::size_t max_materials = 100'000;

// The first is a nameless white one, for faces that have no material.
enum class MaterialId : std::uint32_t { none };

// A triangle or a flat convex quad.
struct RawFace {
    std::array<std::uint32_t, 4> corners{};
    std::uint8_t corner_count = 3;
    MaterialId material = MaterialId::none;
    FaceColour colour;
};

// A mesh in its file's own units and right-handed axes, with counter-clockwise faces. The readers of every format
// fill one. Errors here and in the readers are BadInput without the file's name.
class RawMesh {
public:
    // Each refuses at once a file that is known to hold too many.
    static void expect_triangles(std::size_t count);
    static void expect_points(std::size_t count);
    static void expect_corners(std::size_t count);

    // Returns the point's index.
    std::uint32_t add_point(DoubleVec3 point);

    MaterialId add_material(Material material);

    // Keeps a flat convex quad whole, and cuts anything else into triangles. Points, lines and transparent faces are
    // left out.
    void add_polygon(std::span<const Corner> corners, MaterialId material = MaterialId::none);

    [[nodiscard]] std::span<const DoubleVec3> points() const { return points_; }
    [[nodiscard]] std::span<const RawFace> faces() const { return faces_; }
    [[nodiscard]] std::span<const Material> materials() const { return materials_; }
    [[nodiscard]] const Material& operator[](MaterialId id) const { return materials_[static_cast<std::size_t>(id)]; }

    // All that were added, the transparent ones included. A quad counts as two.
    [[nodiscard]] std::size_t triangles() const { return triangles_; }

private:
    void add_face(std::span<const Corner> corners, MaterialId material);

    std::size_t triangles_ = 0;
    std::vector<DoubleVec3> points_;
    std::vector<RawFace> faces_;
    std::vector<Material> materials_{Material{}};
};

}  // namespace farplane::bake::mesh_import
