#include "shared/mesh/mesh.hpp"

#include <utility>

#include "shared/math/box.hpp"

namespace farplane::mesh {
namespace {

// Centred on the bounding box: not the smallest sphere, but close to it for ships and rocks.
Sphere bounding_sphere(std::span<const Vec3> points) {
    if (points.empty()) return {};
    Box box = Box::at(points.front());
    for (const Vec3 p : points) box = merged(box, Box::at(p));
    const Vec3 centre = (box.low + box.high) / 2;
    std::uint64_t farthest = 0;
    for (const Vec3 p : points) farthest = std::max(farthest, length_squared_raw(p - centre));
    return {centre, Fixed::from_raw(square_root(farthest) + 1)};
}

}  // namespace

Mesh::Mesh(MeshData data) : data_(std::move(data)), bounds_(bounding_sphere(data_.vertices)) {
    std::vector<WideVec3> normal_sums(data_.vertices.size());
    face_normals_.reserve(data_.faces.size());
    face_centres_.reserve(data_.faces.size());
    for (const Face& face : data_.faces) {
        const auto corner = [&](int i) { return data_.vertices[face.corners[static_cast<std::size_t>(i)]]; };
        // The diagonals of a quad; for a triangle, two of its sides.
        const Vec3 normal = unit(cross_raw(corner(2) - corner(0), corner(face.corner_count - 1) - corner(1)));
        WideVec3 sum;
        for (const std::uint32_t index : std::span(face.corners).first(face.corner_count)) {
            sum = sum + widen(data_.vertices[index]);
            normal_sums[index] = normal_sums[index] + widen(normal);
        }
        face_normals_.push_back(normal);
        face_centres_.push_back(
            narrow({sum.x / face.corner_count, sum.y / face.corner_count, sum.z / face.corner_count}));
    }
    vertex_normals_.reserve(normal_sums.size());
    for (const WideVec3 sum : normal_sums) vertex_normals_.push_back(unit(sum));
}

}  // namespace farplane::mesh
