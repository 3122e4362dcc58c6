#include "shared/bake/mesh_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>
#include <utility>

#include "shared/bake/mesh_build/paint.hpp"
#include "shared/bake/mesh_build/simplify.hpp"
#include "shared/bake/mesh_build/topology.hpp"
#include "shared/bake/mesh_build/winding.hpp"
#include "shared/bake/mesh_import/formats.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bake {
namespace {

using mesh_build::count_triangles;
using mesh_import::RawFace;
using mesh_import::RawMesh;

constexpr std::size_t max_mesh_file_bytes = std::size_t{512} << 20;
constexpr double max_coordinate = 16000;

// A mesh that has over a quarter of the triangles that it may gets a distant version with a twentieth.
constexpr std::size_t limit_per_detailed_mesh = 4;
constexpr std::size_t limit_per_distant_mesh = 20;

mesh_import::FormatReader& reader_for(const std::filesystem::path& path) {
    const std::string extension = folded(path.extension().string());
    if (extension == ".obj") return mesh_import::read_obj;
    if (extension == ".gltf" || extension == ".glb") return mesh_import::read_gltf;
    if (extension == ".stl") return mesh_import::read_stl;
    if (extension == ".ply") return mesh_import::read_ply;
    if (extension == ".off") return mesh_import::read_off;
    if (extension == ".tri") return mesh_import::read_tri;
    throw BadInput("is not a mesh file: its name must end in .obj, .gltf, .glb, .stl, .ply, .off or .tri");
}

RawMesh read_raw_mesh(std::string_view contents, mesh_import::SideFiles& files) {
    mesh_import::FormatReader& read = reader_for(files.mesh_file());
    if (contents.empty()) throw BadInput("is empty");
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF")) {
        throw BadInput("is UTF-16 text: save it as UTF-8");
    }
    if (contents.starts_with("version https://git-lfs")) {
        throw BadInput("is only a Git LFS pointer: download the model itself");
    }
    RawMesh mesh;
    read(contents, files, mesh);
    if (mesh.triangles() == 0) throw BadInput("has no faces");
    if (mesh.faces().empty()) throw BadInput("has no faces that are not transparent");
    return mesh;
}

// From a file's right-handed space to the engine's left-handed one.
class FileToEngine {
public:
    FileToEngine(const RawMesh& mesh, const MeshFit& fit)
        : up_(DoubleVec3::from(fit.up)), forward_(DoubleVec3::from(fit.forward)) {
        if (!fit.length && !fit.longest_side) return;
        constexpr double huge = std::numeric_limits<double>::max();
        DoubleVec3 low{huge, huge, huge};
        DoubleVec3 high{-huge, -huge, -huge};
        for (const RawFace& face : mesh.faces()) {
            for (const std::uint32_t corner : std::span(face.corners).first(face.corner_count)) {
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

// A mesh in engine space, with what the file says of each of its faces.
struct Model {
    mesh::MeshData mesh;
    std::vector<mesh_build::FaceSurface> surfaces;
};

// Joins the vertices that coincide, and drops the faces that are left with no area.
Model place_and_weld(const RawMesh& raw, const FileToEngine& transform) {
    Model model;
    std::vector<Vec3>& vertices = model.mesh.vertices;
    std::unordered_map<Vec3, std::uint32_t, HashVertex> indices;
    for (const RawFace& source : raw.faces()) {
        mesh::Face face{.corner_count = 0};
        for (const std::uint32_t corner : std::span(source.corners).first(source.corner_count)) {
            const auto [entry, added] = indices.try_emplace(transform.place(raw.points()[corner]), vertices.size());
            if (added) vertices.push_back(entry->first);
            if (std::ranges::count(mesh_build::corners_of(face), entry->second) == 0)
                face.corners[face.corner_count++] = entry->second;
        }
        if (face.corner_count < 3) continue;
        // Going from right-handed to left-handed axes has reversed every face.
        model.mesh.faces.push_back(mesh_build::reversed(face));
        model.surfaces.push_back({&raw[source.material], source.colour});
    }
    if (model.mesh.faces.empty()) throw BadInput("has no faces large enough to keep");
    return model;
}

// No faces if nothing of the model is left.
Model simplified(const Model& model, std::size_t max_triangles) {
    mesh_build::SimplifiedMesh simpler = mesh_build::simplify(model.mesh, max_triangles);
    Model result{.mesh = std::move(simpler.mesh)};
    for (const std::uint32_t original : simpler.originals) result.surfaces.push_back(model.surfaces[original]);
    return result;
}

mesh::MeshData with_backs(const Model& model) {
    std::vector<bool> two_sided;
    two_sided.reserve(model.surfaces.size());
    for (const mesh_build::FaceSurface& surface : model.surfaces) two_sided.push_back(surface.material->two_sided);
    return mesh_build::with_visible_backs(model.mesh, two_sided);
}

// Simplifies the model until it and its backs are within the limit, and returns them together.
mesh::MeshData fit_within(Model& model, std::size_t max_triangles) {
    constexpr std::size_t limit_per_margin = 100;
    if (count_triangles(model.mesh.faces) > max_triangles) model = simplified(model, max_triangles);
    while (true) {
        mesh::MeshData whole = with_backs(model);
        const std::size_t triangles = count_triangles(whole.faces);
        if (triangles <= max_triangles) return whole;
        const std::size_t goal = max_triangles - max_triangles / limit_per_margin;
        model = simplified(model, count_triangles(model.mesh.faces) * goal / triangles);
    }
}

LoadedMesh build_mesh(const RawMesh& raw, const MeshFit& fit) {
    Model model = place_and_weld(raw, FileToEngine(raw, fit));
    mesh_build::turn_right_side_out(model.mesh);
    mesh_build::paint_faces(model.mesh, model.surfaces, fit.chosen);
    LoadedMesh loaded{.choices = mesh_build::main_choices(model.mesh, model.surfaces)};
    if (!fit.max_triangles) {
        loaded.mesh = with_backs(model);
        return loaded;
    }

    const std::size_t limit = *fit.max_triangles;
    loaded.mesh = fit_within(model, limit);
    if (loaded.mesh.faces.empty())
        throw BadInput(fmt::format("cannot be simplified to the limit of {} triangles", limit));
    if (count_triangles(loaded.mesh.faces) > limit / limit_per_detailed_mesh) {
        mesh::MeshData distant = fit_within(model, limit / limit_per_distant_mesh);
        if (!distant.faces.empty()) loaded.distant = std::move(distant);
    }
    return loaded;
}

}  // namespace

LoadedMesh load_mesh_file(const std::filesystem::path& path, const MeshFit& fit) {
    const std::string contents = read_text_file(path, max_mesh_file_bytes);
    const auto with_name = [&path](std::string_view line) { return fmt::format("{}: {}", path.string(), line); };
    try {
        mesh_import::SideFiles files(path);
        LoadedMesh loaded = build_mesh(read_raw_mesh(contents, files), fit);
        for (const std::string& warning : files.warnings()) loaded.warnings.push_back(with_name(warning));
        loaded.side_files.assign(files.paths().begin(), files.paths().end());
        return loaded;
    } catch (const BadInput& error) {
        throw BadInput(with_name(error.what()));
    }
}

}  // namespace farplane::bake
