#include "shared/bake/mesh_build/winding.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <unordered_map>

#include "shared/bake/mesh_build/topology.hpp"
#include "shared/mesh/triangle_bvh.hpp"

namespace farplane::bake::mesh_build {
namespace {

// Modellers leave small holes in solids, at eyes and seams. Together they may be this share of one side of a cube of
// the same volume.
constexpr double most_holes_in_a_solid = 0.05;

// A hollow, or a shell that is drawn as an outline, faces inward on purpose, and is not much larger than its partner.
constexpr double inward_volume_per_outward_volume = 10;

// Faces that are joined by edges.
struct Piece {
    double area = 0;
    double volume = 0;  // negative where the faces point inward
    double hole_area = 0;
    bool has_open_edge = false;

    [[nodiscard]] bool is_solid() const { return hole_area < most_holes_in_a_solid * std::cbrt(volume * volume); }
};

// An edge is open unless as many faces run along it one way as the other.
bool is_open(std::span<const HalfEdge> edge) {
    const auto one_way = std::ranges::count(edge, edge.front().from, &HalfEdge::from);
    return one_way * 2 != std::ssize(edge);
}

class Pieces {
public:
    explicit Pieces(const mesh::MeshData& mesh) : sets_(mesh.faces.size()) {
        const Edges edges(mesh);
        for (std::size_t i = 0; i < edges.size(); ++i) {
            for (const HalfEdge& half : edges[i]) sets_.join(edges[i].front().face, half.face);
        }
        measure_faces(mesh);
        measure_holes(mesh, edges);
    }

    [[nodiscard]] Piece& of_face(std::uint32_t face) { return pieces_[sets_.set_of(face)]; }
    [[nodiscard]] const std::map<std::uint32_t, Piece>& all() const { return pieces_; }

private:
    // The volume is the sum of the signed volumes of the cones that join each face to one point of the piece.
    void measure_faces(const mesh::MeshData& mesh) {
        const auto first_corner = [&](std::uint32_t face) { return mesh.vertices[mesh.faces[face].corners[0]]; };
        for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
            const DoubleVec3 area = area_vector(mesh, mesh.faces[face]);
            const DoubleVec3 from_apex = DoubleVec3::from(first_corner(face) - first_corner(sets_.set_of(face)));
            Piece& piece = of_face(face);
            piece.area += length(area);
            piece.volume += dot(area, from_apex) / 3;
        }
    }

    // Open edges that touch make the rim of one hole. A crack between faces has a rim too, but no area.
    void measure_holes(const mesh::MeshData& mesh, const Edges& edges) {
        std::vector<HalfEdge> open;
        DisjointSets rims(mesh.vertices.size());
        for (std::size_t i = 0; i < edges.size(); ++i) {
            if (!is_open(edges[i])) continue;
            open.insert(open.end(), edges[i].begin(), edges[i].end());
            rims.join(open.back().from, open.back().to);
        }
        std::map<std::pair<std::uint32_t, std::uint32_t>, DoubleVec3> holes;  // by piece and rim
        for (const HalfEdge& half : open) {
            const DoubleVec3 swept =
                cross(DoubleVec3::from(mesh.vertices[half.from]), DoubleVec3::from(mesh.vertices[half.to]));
            DoubleVec3& hole = holes[{sets_.set_of(half.face), rims.set_of(half.from)}];
            hole = hole + swept * 0.5;
        }
        for (const auto& [place, hole] : holes) {
            Piece& piece = pieces_[place.first];
            piece.hole_area += length(hole);
            piece.has_open_edge = true;
        }
    }

    DisjointSets sets_;
    std::map<std::uint32_t, Piece> pieces_;
};

// Looks out from behind a face, to learn whether anything could look in.
class BackSight {
public:
    explicit BackSight(const mesh::MeshData& mesh) : mesh_(at_standard_size(mesh)), fronts_(mesh_) {
        mesh::MeshData inside_out = mesh_;
        for (mesh::Face& face : inside_out.faces) face = reversed(face);
        backs_ = mesh::TriangleBvh(inside_out);
    }

    // True if a ray gets clear of the mesh, or if most cross open space to the fronts of other faces, as in a hangar.
    [[nodiscard]] bool can_be_seen(std::uint32_t face, int rays) const {
        const DoubleVec3 behind = unit(area_vector(mesh_, mesh_.faces[face])) * -1;
        const std::vector<DoubleVec3> origins = points_across(mesh_, mesh_.faces[face]);
        int in_open_space = 0;
        for (int i = 0; i < rays; ++i) {
            const DoubleVec3 origin = origins[static_cast<std::size_t>(i) % origins.size()] + behind * clearance;
            const Ray ray = follow(origin, unit(behind + point_on_sphere(i, rays) * spread));
            if (ray == Ray::escapes) return true;
            if (ray == Ray::crosses_open_space) ++in_open_space;
        }
        return in_open_space * 2 > rays;
    }

private:
    static constexpr double clearance = standard_side / 10'000;
    static constexpr double ray_length = 2 * standard_side;
    static constexpr double least_open_space = standard_side / 20;
    static constexpr double spread = 0.95;  // Under 1, so that every ray leaves the face.

    enum class Ray : std::uint8_t { is_shut_in, crosses_open_space, escapes };

    // Most rays end at once, and a short trace is much quicker than a long one.
    [[nodiscard]] Ray follow(DoubleVec3 origin, DoubleVec3 direction) const {
        const Vec3 from = origin.to_fixed();
        const Vec3 nearby = (origin + direction * least_open_space).to_fixed();
        if (backs_.trace(from, nearby) || fronts_.trace(from, nearby)) return Ray::is_shut_in;

        const Vec3 beyond = (origin + direction * ray_length).to_fixed();
        const std::optional<mesh::Hit> back = backs_.trace(from, beyond);
        if (fronts_.trace(from, back ? lerp(from, beyond, back->fraction) : beyond)) return Ray::crosses_open_space;
        return back ? Ray::is_shut_in : Ray::escapes;
    }

    // A spiral that turns by the golden angle spreads its points evenly.
    static DoubleVec3 point_on_sphere(int index, int count) {
        const double height = 1 - (2 * index + 1.0) / count;
        const double radius = std::sqrt(1 - height * height);
        const double angle = 2 * std::numbers::pi * index / std::numbers::phi;
        return {radius * std::cos(angle), height, radius * std::sin(angle)};
    }

    mesh::MeshData mesh_;
    mesh::TriangleBvh fronts_;
    mesh::TriangleBvh backs_;
};

std::vector<std::uint32_t> faces_that_need_backs(const mesh::MeshData& mesh, const std::vector<bool>& two_sided) {
    constexpr std::size_t rays_in_all = 200'000;
    constexpr std::size_t fewest_rays = 8;
    constexpr std::size_t most_rays = 24;

    std::vector<std::uint32_t> faces;
    Pieces pieces(mesh);
    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        const Piece& piece = pieces.of_face(face);
        if (two_sided[face] && (piece.has_open_edge || piece.volume < 0)) faces.push_back(face);
    }
    // Where there are too many to test, all get one.
    if (faces.empty() || faces.size() * fewest_rays > rays_in_all) return faces;

    const BackSight sight(mesh);
    const auto rays = static_cast<int>(std::min(rays_in_all / faces.size(), most_rays));
    std::erase_if(faces, [&](std::uint32_t face) { return !sight.can_be_seen(face, rays); });
    return faces;
}

}  // namespace

void turn_right_side_out(mesh::MeshData& mesh) {
    Pieces pieces(mesh);
    double inward_volume = 0;
    double outward_volume = 0;
    double solid_area = 0;
    double other_area = 0;
    for (const auto& [set, piece] : pieces.all()) {
        if (!piece.is_solid()) {
            other_area += piece.area;
            continue;
        }
        solid_area += piece.area;
        inward_volume += std::max(-piece.volume, 0.0);
        outward_volume += std::max(piece.volume, 0.0);
    }
    if (inward_volume <= inward_volume_per_outward_volume * outward_volume) return;

    for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
        if (solid_area > other_area || pieces.of_face(face).is_solid()) mesh.faces[face] = reversed(mesh.faces[face]);
    }
}

mesh::MeshData with_visible_backs(mesh::MeshData mesh, const std::vector<bool>& two_sided) {
    if (std::find(two_sided.begin(), two_sided.end(), true) == two_sided.end()) return mesh;

    // Backs have vertices of their own, or the normals there would cancel out.
    std::unordered_map<std::uint32_t, std::uint32_t> copies;
    for (const std::uint32_t face : faces_that_need_backs(mesh, two_sided)) {
        mesh::Face back = reversed(mesh.faces[face]);
        for (std::uint32_t& corner : std::span(back.corners).first(back.corner_count)) {
            const auto [copy, is_new] = copies.try_emplace(corner, static_cast<std::uint32_t>(mesh.vertices.size()));
            if (is_new) mesh.vertices.push_back(mesh.vertices[corner]);
            corner = copy->second;
        }
        mesh.faces.push_back(back);
    }
    return mesh;
}

}  // namespace farplane::bake::mesh_build
