#include "shared/bake/mesh_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake {
namespace {

using namespace mesh_import;

constexpr std::size_t max_mesh_file_bytes = std::size_t{512} << 20;
constexpr double max_coordinate = 16000;

// An edge is open if only one face has it. Modellers leave a few in solids, at eyes and seams. If more than one edge in
// this many is open, the mesh is a sheet, which has no inside.
constexpr std::size_t edges_per_open_edge = 10;

RawMesh read_raw_mesh(const std::filesystem::path& path, std::string_view contents, std::size_t max_triangles) {
    const std::string extension = folded(path.extension().string());
    constexpr std::array known{".obj", ".gltf", ".glb", ".stl", ".ply", ".off", ".tri"};
    if (std::ranges::find(known, extension) == known.end()) {
        throw BadInput("is not a mesh file: its name must end in .obj, .gltf, .glb, .stl, .ply, .off or .tri");
    }
    if (contents.empty()) throw BadInput("is empty");
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
        throw BadInput("is UTF-16 text: save it as UTF-8");
    }

    RawMesh mesh(max_triangles);
    if (extension == ".tri") {
        read_tri(contents, mesh);
    } else if (extension == ".off") {
        read_off(contents, mesh);
    } else {
        const std::size_t faces = count_faces(extension, contents);
        mesh.expect_triangles(faces);
        if (faces > 0 || extension.starts_with(".gl")) read_with_assimp(path, contents, mesh);
    }
    if (mesh.faces().empty()) throw BadInput("has no faces");
    return mesh;
}

std::span<const std::uint32_t> corners_of(const mesh::Face& face) {
    return std::span(face.corners).first(face.corner_count);
}

// From a file's right-handed space to the engine's left-handed one.
class FileToEngine {
public:
    FileToEngine(const RawMesh& mesh, const MeshFit& fit) : up_(in_file(fit.up)), forward_(in_file(fit.forward)) {
        if (!fit.length && !fit.longest_side) return;
        constexpr double huge = std::numeric_limits<double>::max();
        DoubleVec3 low{huge, huge, huge};
        DoubleVec3 high{-huge, -huge, -huge};
        for (const mesh::Face& face : mesh.faces()) {
            for (const std::uint32_t corner : corners_of(face)) {
                const DoubleVec3 p = turned(mesh.points()[corner]);
                low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
                high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
            }
        }
        const DoubleVec3 sides = high - low;
        const double side = fit.length ? sides.z : std::max({sides.x, sides.y, sides.z});
        if (side == 0) throw BadInput(fit.length ? "has no length along its forward axis" : "has no size");
        centre_ = {low.x + sides.x / 2, low.y + sides.y / 2, low.z + sides.z / 2};
        scale_ = (fit.length ? *fit.length : *fit.longest_side).to_double() / side;
    }

    [[nodiscard]] Vec3 place(DoubleVec3 point) const {
        const auto coordinate = [this](double value) {
            if (!(std::abs(value * scale_) <= max_coordinate)) {
                throw BadInput(fmt::format("reaches more than {} units from its origin", max_coordinate));
            }
            return Fixed::from_double(value * scale_);
        };
        const DoubleVec3 p = turned(point) - centre_;
        return {coordinate(p.x), coordinate(p.y), coordinate(p.z)};
    }

private:
    static DoubleVec3 in_file(Vec3 v) { return {v.x.to_double(), v.y.to_double(), v.z.to_double()}; }
    [[nodiscard]] DoubleVec3 turned(DoubleVec3 p) const {
        return {dot(p, cross(forward_, up_)), dot(p, up_), dot(p, forward_)};
    }

    DoubleVec3 up_;
    DoubleVec3 forward_;
    DoubleVec3 centre_;
    double scale_ = 1;
};

struct HashVertex {
    std::size_t operator()(Vec3 v) const {
        return std::hash<std::string_view>()(chars_of(std::as_bytes(std::span(&v, 1))));
    }
};

// Joins the vertices that coincide, and drops the faces that are left with no area.
mesh::MeshData place_and_weld(const RawMesh& raw, const FileToEngine& transform) {
    mesh::MeshData mesh;
    std::unordered_map<Vec3, std::uint32_t, HashVertex> indices;
    for (const mesh::Face& source : raw.faces()) {
        mesh::Face face{.corner_count = 0, .ramp = source.ramp, .finish = source.finish};
        for (const std::uint32_t corner : corners_of(source)) {
            const auto [entry, added] =
                indices.try_emplace(transform.place(raw.points()[corner]), mesh.vertices.size());
            if (added) mesh.vertices.push_back(entry->first);
            if (std::ranges::count(corners_of(face), entry->second) == 0)
                face.corners[face.corner_count++] = entry->second;
        }
        if (face.corner_count >= 3) mesh.faces.push_back(face);
    }
    if (mesh.faces.empty()) throw BadInput("has no faces large enough to keep");
    return mesh;
}

void turn_inside_out(mesh::MeshData& mesh) {
    for (mesh::Face& face : mesh.faces)
        std::reverse(face.corners.begin() + 1, face.corners.begin() + face.corner_count);
}

bool is_solid(const mesh::MeshData& mesh) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (const mesh::Face& face : mesh.faces) {
        for (std::size_t i = 0; i < face.corner_count; ++i) {
            const std::size_t next = (i + 1) % face.corner_count;
            edges.emplace_back(std::minmax(face.corners[i], face.corners[next]));
        }
    }
    std::ranges::sort(edges);
    std::size_t open = 0;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const bool same_as_previous = i > 0 && edges[i - 1] == edges[i];
        const bool same_as_next = i + 1 < edges.size() && edges[i + 1] == edges[i];
        if (!same_as_previous && !same_as_next) ++open;
    }
    return open * edges_per_open_edge <= edges.size();
}

// Sums the signed volumes of the tetrahedra that join each triangle to one point. Faces that point inward make it
// negative.
bool has_negative_volume(const mesh::MeshData& mesh) {
    const Vec3 inside = mesh::Mesh(mesh).bounds().centre;
    Int128 volume = 0;
    for (const mesh::Face& face : mesh.faces) {
        const auto corner = [&](std::size_t i) { return mesh.vertices[face.corners[i]]; };
        const WideVec3 reach = widen(corner(0) - inside);
        for (std::size_t i = 2; i < face.corner_count; ++i) {
            const WideVec3 area = cross_raw(corner(i - 1) - corner(0), corner(i) - corner(0));
            volume += Int128{area.x} * reach.x + Int128{area.y} * reach.y + Int128{area.z} * reach.z;
        }
    }
    return volume < 0;
}

}  // namespace

mesh::MeshData load_mesh_file(const std::filesystem::path& path, const MeshFit& fit) {
    const std::string contents = read_text_file(path, max_mesh_file_bytes);
    try {
        const RawMesh raw = read_raw_mesh(path, contents, fit.max_triangles);
        mesh::MeshData mesh = place_and_weld(raw, FileToEngine(raw, fit));
        turn_inside_out(mesh);  // Going from right-handed to left-handed axes reversed every face.
        if (has_negative_volume(mesh) && is_solid(mesh)) turn_inside_out(mesh);
        return mesh;
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", path.string(), error.what()));
    }
}

}  // namespace farplane::bake
