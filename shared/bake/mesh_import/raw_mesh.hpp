#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "shared/mesh/mesh.hpp"

namespace farplane::bake::mesh_import {

struct DoubleVec3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(DoubleVec3, DoubleVec3) = default;
    friend DoubleVec3 operator+(DoubleVec3 a, DoubleVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend DoubleVec3 operator-(DoubleVec3 a, DoubleVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend double dot(DoubleVec3 a, DoubleVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend DoubleVec3 cross(DoubleVec3 a, DoubleVec3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

struct Material {
    mesh::Ramp ramp = mesh::Ramp::grey;
    mesh::Finish finish = mesh::Finish::matte;
};

// A mesh in its file's own units and right-handed axes, with counter-clockwise faces. The readers of every format
// fill one. Errors here and in the readers are BadInput without the file's name.
class RawMesh {
public:
    explicit RawMesh(std::size_t max_triangles) : max_triangles_(max_triangles) {}

    // Refuses at once a file that is known to hold too many.
    void expect_triangles(std::size_t count) const;

    void add_point(DoubleVec3 point);

    // Keeps a flat convex quad whole, and cuts anything else into triangles. Points and lines are left out.
    void add_polygon(std::span<const std::uint32_t> corners, Material material);

    [[nodiscard]] std::span<const DoubleVec3> points() const { return points_; }
    [[nodiscard]] std::span<const mesh::Face> faces() const { return faces_; }

private:
    std::size_t max_triangles_;
    std::size_t triangles_ = 0;
    std::vector<DoubleVec3> points_;
    std::vector<mesh::Face> faces_;
};

void read_tri(std::string_view text, RawMesh& mesh);
void read_off(std::string_view text, RawMesh& mesh);

// OBJ, STL, PLY, glTF and GLB. `contents` is what the file holds; materials and buffers are read from beside it.
void read_with_assimp(const std::filesystem::path& file, std::string_view contents, RawMesh& mesh);

// Counts the faces of an OBJ, STL or PLY file without building them; 0 for any other format. Refuses a file that is cut
// short, which Assimp would fill out with made-up faces.
[[nodiscard]] std::size_t count_faces(std::string_view extension, std::string_view contents);

}  // namespace farplane::bake::mesh_import
