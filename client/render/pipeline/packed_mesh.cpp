#include "client/render/pipeline/packed_mesh.hpp"

#include "shared/math/plane.hpp"

namespace farplane::render {
namespace {

std::int16_t fraction_of(Fixed value, Fixed whole) {
    return static_cast<std::int16_t>(
        shift_rounding(std::int64_t{value.raw} * lane_one * 2 / std::max(whole.raw, 1), 1));
}

void append(PackedVectors& columns, Vec3 v, Fixed whole) {
    columns.x.push_back(fraction_of(v.x, whole));
    columns.y.push_back(fraction_of(v.y, whole));
    columns.z.push_back(fraction_of(v.z, whole));
}

void append(LightSamples& samples, Vec3 normal, Vec3 offset, Fixed radius) {
    const auto field = [](Fixed component, int place) {
        constexpr int largest = (1 << (normal_bits - 1)) - 1;
        return ((component * largest).round() & ((1 << normal_bits) - 1)) << (place * normal_bits);
    };
    samples.normal.push_back(field(normal.x, 0) | field(normal.y, 1) | field(normal.z, 2));
    samples.xy.push_back((fraction_of(offset.x, radius) & 0xFFFF) | (fraction_of(offset.y, radius) << 16));
    samples.z.push_back(fraction_of(offset.z, radius));
}

void pad(auto&... columns) { (columns.resize(columns.size() + max_lanes), ...); }

}  // namespace

PackedMesh::PackedMesh(const mesh::Mesh& mesh) : bounds(mesh.bounds()) {
    for (std::size_t i = 0; i < mesh.vertices().size(); ++i) {
        const Vec3 offset = exact_offsets.emplace_back(mesh.vertices()[i] - bounds.centre);
        append(positions, offset, bounds.radius);
        append(at_vertices, mesh.vertex_normals()[i], offset, bounds.radius);
    }
    for (std::size_t i = 0; i < mesh.faces().size(); ++i) {
        const mesh::Face& face = mesh.faces()[i];
        for (std::size_t last = 2; last < face.corner_count; ++last) {
            const std::array indices{face.corners[0], face.corners[last - 1], face.corners[last]};
            const Plane plane =
                Plane::through(exact_offsets[indices[0]], exact_offsets[indices[1]], exact_offsets[indices[2]]);
            append(plane_normals, plane.normal, 1_fx);
            plane_distances.push_back(fraction_of(plane.distance, bounds.radius));
            append(at_triangles, mesh.face_normals()[i], mesh.face_centres()[i] - bounds.centre, bounds.radius);
            triangles.push_back({indices, face.ramp, face.finish, face.tone});
        }
    }
    vertex_count = static_cast<int>(exact_offsets.size());
    triangle_count = static_cast<int>(triangles.size());
    pad(positions.x, positions.y, positions.z, at_vertices.normal, at_vertices.xy, at_vertices.z);
    pad(plane_normals.x, plane_normals.y, plane_normals.z, plane_distances);
}

}  // namespace farplane::render
