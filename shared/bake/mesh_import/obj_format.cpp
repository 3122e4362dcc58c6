#include <fmt/format.h>

#include <map>
#include <vector>

#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/mtl_library.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"

namespace farplane::bake::mesh_import {
namespace {

// A first pass reads the lists that faces refer to, wherever in the file those are. The second reads the faces.
class ObjReader {
public:
    ObjReader(SideFiles& files, RawMesh& mesh) : files_(files), mesh_(mesh), library_(files) {}

    void read_lists(Tokenizer tokens) {
        std::size_t faces = 0;
        for (std::string_view keyword; !(keyword = tokens.next_statement()).empty();) {
            if (keyword == "v") {
                read_vertex(tokens);
            } else if (keyword == "vt") {
                read_uv(tokens);
            } else if (keyword == "f") {
                RawMesh::expect_triangles(++faces);
            } else if (keyword == "mtllib") {
                library_.add_files(tokens.rest_of_line());
            } else if (keyword == "surf" || keyword == "call") {
                files_.warn(fmt::format("\"{}\" is not supported: export the model as polygons in one file", keyword));
            }
        }
    }

    void read_faces(Tokenizer tokens) {
        MaterialId material = MaterialId::none;
        std::vector<Corner> corners;
        for (std::string_view keyword; !(keyword = tokens.next_statement()).empty();) {
            if (keyword == "v") {
                ++vertices_passed_;
            } else if (keyword == "vt") {
                ++uvs_passed_;
            } else if (keyword == "usemtl") {
                material = material_named(tokens.rest_of_line());
            } else if (keyword == "f") {
                corners.clear();
                while (tokens.more_on_line()) {
                    corners.push_back(read_corner(tokens));
                    RawMesh::expect_corners(corners.size());
                }
                mesh_.add_polygon(corners, material);
            }
        }
    }

private:
    // After the position there may be a colour, or one number that matters only to curves.
    void read_vertex(Tokenizer& tokens) {
        const std::uint32_t index = mesh_.add_point(tokens.point());
        std::vector<double> more;
        while (more.size() < 3 && tokens.more_on_line()) more.push_back(tokens.number("a colour"));
        if (more.size() < 3) return;
        colours_.resize(index);
        colours_.push_back(from_srgb_in_either_range(more[0], more[1], more[2]));
    }

    void read_uv(Tokenizer& tokens) {
        RawMesh::expect_points(uvs_.size() + 1);
        const double u = tokens.number("a texture coordinate");
        const double v = tokens.more_on_line() ? tokens.number("a texture coordinate") : 0;
        uvs_.push_back(from_bottom_left({u, v}));
    }

    // An index counts from 1, or if it is negative, back from the last item before this line.
    static std::optional<std::uint32_t> resolve(std::string_view text, std::size_t passed, std::size_t total) {
        const std::int64_t given = parse_whole(text).value_or(0);
        const std::int64_t index = given < 0 ? static_cast<std::int64_t>(passed) + given : given - 1;
        if (index < 0 || index >= static_cast<std::int64_t>(total)) return std::nullopt;
        return static_cast<std::uint32_t>(index);
    }

    // "vertex", "vertex/uv", "vertex//normal" or "vertex/uv/normal".
    Corner read_corner(Tokenizer& tokens) const {
        const std::string_view token = tokens.next();
        const std::size_t slash = token.find('/');
        const std::size_t vertices = mesh_.points().size();
        const std::optional<std::uint32_t> vertex = resolve(token.substr(0, slash), vertices_passed_, vertices);
        if (!vertex) tokens.fail(token, fmt::format("the index of one of the {} vertices", vertices));

        Corner corner{.point = *vertex, .colour = *vertex < colours_.size() ? colours_[*vertex] : Colour{}};
        if (slash == std::string_view::npos) return corner;
        const std::string_view after = token.substr(slash + 1);
        if (const auto uv = resolve(after.substr(0, after.find('/')), uvs_passed_, uvs_.size())) {
            corner.base_uv = corner.emission_uv = uvs_[*uv];
        }
        return corner;
    }

    MaterialId material_named(std::string_view name) {
        const auto [entry, is_new] = materials_.try_emplace(name);
        if (is_new) entry->second = mesh_.add_material(library_.material(name));
        return entry->second;
    }

    SideFiles& files_;
    RawMesh& mesh_;
    MtlLibrary library_;
    std::map<std::string_view, MaterialId> materials_;
    std::vector<Colour> colours_;  // by vertex, as far as the last that has one
    std::vector<Uv> uvs_;
    std::size_t vertices_passed_ = 0;
    std::size_t uvs_passed_ = 0;
};

}  // namespace

void read_obj(std::string_view contents, SideFiles& files, RawMesh& mesh) {
    const Tokenizer tokens(contents, '#', Tokenizer::Lines::statements);
    ObjReader reader(files, mesh);
    reader.read_lists(tokens);
    reader.read_faces(tokens);
}

}  // namespace farplane::bake::mesh_import
