#include "client/render/pipeline/packed_mesh.hpp"

#include "client/render/pipeline/facet.hpp"
#include "client/render/pipeline/strip.hpp"
#include "shared/math/plane.hpp"

namespace farplane::render {
namespace {

// A face within rounding of edge-on counts as facing the eye. Its winding on the screen decides.
constexpr std::int16_t edge_on_margin = 8;

// Two triangles lie in one plane if their normals are as close as this.
constexpr Fixed flatness = 1_fx / 4096;

std::int64_t fraction_of(Fixed value, Fixed whole, int bits) {
    return shift_rounding((std::int64_t{value.raw} << (bits + 1)) / std::max(whole.raw, 1), 1);
}

std::int16_t short_fraction_of(Fixed value, Fixed whole = 1_fx) {
    return clamp_to_short(fraction_of(value, whole, fraction_bits));
}

void put(VectorColumns<std::int16_t>& columns, std::size_t i, Vec3 v, Fixed whole = 1_fx) {
    columns.x[i] = short_fraction_of(v.x, whole);
    columns.y[i] = short_fraction_of(v.y, whole);
    columns.z[i] = short_fraction_of(v.z, whole);
}

void put(VectorColumns<std::int32_t>& columns, std::size_t i, Vec3 v, Fixed whole) {
    columns.x[i] = saturate(fraction_of(v.x, whole, fine_bits));
    columns.y[i] = saturate(fraction_of(v.y, whole, fine_bits));
    columns.z[i] = saturate(fraction_of(v.z, whole, fine_bits));
}

PackedFace packed_face(const mesh::Mesh& mesh, std::size_t index) {
    const mesh::Face& face = mesh.faces()[index];
    const Vec3 normal = mesh.face_normals()[index];
    const Vec3 centre = mesh.face_centres()[index] - mesh.bounds().centre;
    const auto component = [&](Fixed Vec3::* axis) {
        return pack({short_fraction_of(normal.*axis), short_fraction_of(centre.*axis, mesh.bounds().radius)});
    };
    const int tone = short_fraction_of(Fixed::from_int(face.tone), Fixed::from_int(mesh::full_tone));
    return {{component(&Vec3::x), component(&Vec3::y), component(&Vec3::z)},
            pack({tone, fine_colour(face.ramp, 0) + static_cast<int>(face.finish)})};
}

// A mesh's faces as triangles, with the plane and the face of each.
struct Triangulation {
    explicit Triangulation(const mesh::Mesh& mesh) {
        const auto offset_of = [&](std::uint32_t vertex) { return mesh.vertices()[vertex] - mesh.bounds().centre; };
        for (std::size_t i = 0; i < mesh.faces().size(); ++i) {
            const mesh::Face& face = mesh.faces()[i];
            for (std::size_t last = 2; last < face.corner_count; ++last) {
                const std::array corners{face.corners[0], face.corners[last - 1], face.corners[last]};
                triangles.push_back({corners});
                planes.push_back(Plane::through(offset_of(corners[0]), offset_of(corners[1]), offset_of(corners[2])));
                faces.push_back(i);
            }
        }
        pair_up();
    }

    // The halves of a quad come one after the other, even from a file that holds only triangles.
    void pair_up() {
        for (std::uint32_t first = 0, second = 1; second < triangles.size(); first = second++) {
            const auto in_first = [&](std::uint32_t vertex) {
                return std::ranges::count(triangles[first].corners, vertex) != 0;
            };
            const bool share_an_edge = std::ranges::count_if(triangles[second].corners, in_first) == 2;
            const bool parallel = magnitude(widen(planes[first].normal - planes[second].normal)) < flatness.raw;
            if (triangles[first].partner != IndexedTriangle::none || !share_an_edge || !parallel) continue;
            triangles[first].partner = second;
            triangles[second].partner = first;
        }
    }

    std::vector<IndexedTriangle> triangles;
    std::vector<Plane> planes;
    std::vector<std::size_t> faces;
};

// A turn leaves a gap of one between two triangles, and a jump a gap of two.
std::int32_t id_of_partner(std::span<const StripVertex> strip, std::size_t id, std::uint32_t partner) {
    if (partner == IndexedTriangle::none) return -1;
    for (const std::size_t next : {id + 1, id + 2}) {
        if (strip[next].triangle == partner) return static_cast<std::int32_t>(next);
    }
    return -1;
}

}  // namespace

PackedMesh::PackedMesh(const mesh::Mesh& mesh) : bounds(mesh.bounds()) {
    const auto [triangles, planes, face_of] = Triangulation(mesh);
    const std::vector<StripVertex> strip = make_strip(triangles);
    triangle_count = static_cast<int>(triangles.size());
    strip_length = static_cast<int>(strip.size());

    const std::size_t size = strip.size() + spare_entries;
    const auto make_room = [size](auto&... columns) {
        ((columns.x.resize(size), columns.y.resize(size), columns.z.resize(size)), ...);
    };
    make_room(positions, fine_positions, vertex_normals, plane_normals);
    plane_distances.resize(size);
    facing_heights.resize(size, std::numeric_limits<std::int16_t>::max());
    partners.resize(size, -1);
    faces.resize(size);

    const auto offset_of = [&](std::uint32_t vertex) { return mesh.vertices()[vertex] - bounds.centre; };
    for (std::size_t i = 0; i < strip.size(); ++i) {
        const auto [vertex, triangle] = strip[i];
        put(positions, i, offset_of(vertex), bounds.radius);
        put(fine_positions, i, offset_of(vertex), bounds.radius);
        put(vertex_normals, i, mesh.vertex_normals()[vertex]);
        if (triangle == IndexedTriangle::none) continue;

        const Plane& plane = planes[triangle];
        put(plane_normals, i, plane.normal);
        plane_distances[i] = short_fraction_of(plane.distance, bounds.radius);
        facing_heights[i] = -edge_on_margin;
        partners[i] = id_of_partner(strip, i, triangles[triangle].partner);
        faces[i] = packed_face(mesh, face_of[triangle]);
    }
}

}  // namespace farplane::render
