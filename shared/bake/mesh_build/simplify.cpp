#include "shared/bake/mesh_build/simplify.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <tuple>

#include "shared/bake/mesh_build/topology.hpp"
#include "shared/mesh/triangle_bvh.hpp"

namespace farplane::bake::mesh_build {
namespace {

// How far each method may move the surface, as a share of the mesh's size.
constexpr float most_error_with_seams = 0.01F;
constexpr float most_error_without_seams = 0.03F;
constexpr float any_error = 1;

constexpr int tones_that_look_alike = 4;

// Three indices for each triangle.
using TriangleIndices = std::vector<std::uint32_t>;

auto rough_look_of(const mesh::Face& face) {
    return std::tuple(face.ramp, face.finish, face.tone / tones_that_look_alike);
}

// A mesh as meshoptimizer takes it. That keeps a seam, where faces have their own copies of the same vertices, in
// place.
class IndexedTriangles {
public:
    enum class Seams : std::uint8_t { none, between_ramps, between_tones };

    IndexedTriangles(const mesh::MeshData& mesh, Seams seams) {
        std::map<std::pair<std::uint32_t, decltype(rough_look_of({}))>, std::uint32_t> copies;
        for (const mesh::Face& face : mesh.faces) {
            const auto look = rough_look_of(as_seams_see(face, seams));
            const auto add = [&](std::uint32_t vertex) {
                const auto [copy, is_new] =
                    copies.try_emplace({vertex, look}, static_cast<std::uint32_t>(vertices_.size()));
                indices_.push_back(copy->second);
                if (!is_new) return;
                const DoubleVec3 p = DoubleVec3::from(mesh.vertices[vertex]);
                vertices_.push_back(vertex);
                positions_.push_back({static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)});
            };
            for (std::size_t last = 2; last < face.corner_count; ++last) {
                for (const std::size_t i : {std::size_t{0}, last - 1, last}) add(face.corners[i]);
            }
        }
    }

    // Collapses edges, the least visible first. It may stop short of the goal.
    [[nodiscard]] TriangleIndices collapsed(std::size_t triangles, float most_error) const {
        TriangleIndices result(indices_.size());
        result.resize(meshopt_simplify(result.data(), indices_.data(), indices_.size(), positions_.front().data(),
                                       positions_.size(), sizeof(Position), 3 * triangles, most_error, 0, nullptr));
        return in_mesh(result);
    }

    // Merges the vertices in each cell of a grid. This is cruder, but it always reaches the goal.
    [[nodiscard]] TriangleIndices clustered(std::size_t triangles) const {
        TriangleIndices result(indices_.size());
        result.resize(meshopt_simplifySloppy(result.data(), indices_.data(), indices_.size(), positions_.front().data(),
                                             positions_.size(), sizeof(Position), 3 * triangles, any_error, nullptr));
        return in_mesh(result);
    }

private:
    using Position = std::array<float, 3>;

    [[nodiscard]] static mesh::Face as_seams_see(mesh::Face face, Seams seams) {
        if (seams == Seams::between_ramps) face.tone = mesh::full_tone;
        return seams == Seams::none ? mesh::Face{} : face;
    }

    [[nodiscard]] TriangleIndices in_mesh(TriangleIndices indices) const {
        for (std::uint32_t& index : indices) index = vertices_[index];
        return indices;
    }

    TriangleIndices indices_;
    std::vector<Position> positions_;
    std::vector<std::uint32_t> vertices_;  // the mesh's vertex for each position
};

// The most faithful method that reaches the goal.
TriangleIndices fewer_triangles(const mesh::MeshData& mesh, std::size_t max_triangles) {
    const auto fits = [=](const TriangleIndices& indices) {
        return !indices.empty() && indices.size() <= 3 * max_triangles;
    };
    using Seams = IndexedTriangles::Seams;
    for (const Seams seams : {Seams::between_tones, Seams::between_ramps}) {
        TriangleIndices indices = IndexedTriangles(mesh, seams).collapsed(max_triangles, most_error_with_seams);
        if (fits(indices)) return indices;
    }
    const IndexedTriangles seamless(mesh, Seams::none);
    const TriangleIndices indices = seamless.collapsed(max_triangles, most_error_without_seams);
    return fits(indices) ? indices : seamless.clustered(max_triangles);
}

// A short search is much quicker, and nearly always enough.
std::uint32_t face_nearest_to(Vec3 point, const mesh::TriangleBvh& surface) {
    constexpr int growth = 4;
    for (Fixed range = 2_fx; range.to_double() < growth * standard_side; range = range * growth) {
        if (const std::optional<std::uint32_t> face = surface.nearest_face(point, range)) return *face;
    }
    return 0;
}

// Of the faces that lie under a new triangle, one of the commonest colour. The far side of a thin wing counts for less.
std::uint32_t face_under(const mesh::Face& triangle, const mesh::MeshData& mesh, const mesh::TriangleBvh& surface) {
    constexpr int votes_of_near_side = 8;
    const DoubleVec3 normal = unit(area_vector(mesh, triangle));
    std::vector<std::uint32_t> under;
    for (const DoubleVec3 point : points_across(mesh, triangle))
        under.push_back(face_nearest_to((point + normal).to_fixed(), surface));

    const auto votes_for = [&](std::uint32_t candidate) {
        int votes = 0;
        for (const std::uint32_t face : under) {
            if (rough_look_of(mesh.faces[face]) != rough_look_of(mesh.faces[candidate])) continue;
            votes += dot(area_vector(mesh, mesh.faces[face]), normal) > 0 ? votes_of_near_side : 1;
        }
        return votes;
    };
    return std::ranges::max(under, {}, votes_for);
}

}  // namespace

SimplifiedMesh simplify(const mesh::MeshData& mesh, std::size_t max_triangles) {
    const mesh::MeshData standard = at_standard_size(mesh);
    const TriangleIndices indices = fewer_triangles(standard, max_triangles);
    const mesh::TriangleBvh surface(standard);

    SimplifiedMesh simplified;
    std::map<std::uint32_t, std::uint32_t> renumbered;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const std::uint32_t original =
            face_under({.corners = {indices[i], indices[i + 1], indices[i + 2]}}, standard, surface);
        const mesh::Face& source = mesh.faces[original];
        mesh::Face face{.ramp = source.ramp, .finish = source.finish, .tone = source.tone};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = indices[i + corner];
            const auto [entry, is_new] = renumbered.try_emplace(vertex, static_cast<std::uint32_t>(renumbered.size()));
            if (is_new) simplified.mesh.vertices.push_back(mesh.vertices[vertex]);
            face.corners[corner] = entry->second;
        }
        simplified.mesh.faces.push_back(face);
        simplified.originals.push_back(original);
    }
    return simplified;
}

}  // namespace farplane::bake::mesh_build
