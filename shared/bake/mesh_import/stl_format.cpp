#include <fmt/format.h>

#include <array>
#include <vector>

#include "shared/bake/mesh_import/bytes.hpp"
#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

// A binary file is a title, a count of facets, and for each a normal, three corners and two spare bytes.
constexpr std::size_t stl_title_bytes = 80;
constexpr std::size_t stl_header_bytes = stl_title_bytes + sizeof(std::uint32_t);
constexpr std::size_t stl_vector_bytes = 3 * sizeof(float);
constexpr std::size_t stl_facet_bytes = 4 * stl_vector_bytes + sizeof(std::uint16_t);

// Two conventions put a colour into the spare bytes, as three channels of five bits under a flag. Materialise's has
// "COLOR=" and a default in the title, red lowest, and the flag clear. VisCAM's has blue lowest, and the flag set.
class StlColours {
public:
    explicit StlColours(std::string_view title) {
        constexpr std::string_view marker = "COLOR=";
        const std::size_t place = title.find(marker);
        if (place == std::string_view::npos || title.size() < place + marker.size() + sizeof(mesh::Rgb)) return;
        const auto channel = [&](std::size_t i) {
            return little_endian<std::uint8_t>(title, place + marker.size() + i);
        };
        materialise_default_ = from_rgb({channel(0), channel(1), channel(2)});
    }

    [[nodiscard]] Colour of_facet(std::uint16_t spare) const {
        constexpr int channel_bits = 5;
        constexpr int brightest = (1 << channel_bits) - 1;
        const auto channel = [spare](int i) { return ((spare >> (i * channel_bits)) & brightest) / double{brightest}; };
        const bool flag = (spare >> (3 * channel_bits)) != 0;
        if (!materialise_default_) return flag ? from_srgb(channel(2), channel(1), channel(0)) : Colour{};
        // Programs that write only the default leave the bytes at zero.
        return flag || spare == 0 ? *materialise_default_ : from_srgb(channel(0), channel(1), channel(2));
    }

private:
    std::optional<Colour> materialise_default_;
};

void read_binary_stl(std::string_view contents, RawMesh& mesh) {
    const StlColours colours(contents.substr(0, stl_title_bytes));
    for (std::size_t facet = stl_header_bytes; facet < contents.size(); facet += stl_facet_bytes) {
        const Colour colour = colours.of_facet(little_endian<std::uint16_t>(contents, facet + 4 * stl_vector_bytes));
        std::array<Corner, 3> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const auto [x, y, z] = little_endian<std::array<float, 3>>(contents, facet + (i + 1) * stl_vector_bytes);
            corners[i] = {.point = mesh.add_point({x, y, z}), .colour = colour};
        }
        mesh.add_polygon(corners);
    }
}

void read_text_stl(std::string_view contents, RawMesh& mesh) {
    Tokenizer tokens(contents, '\0');
    std::vector<Corner> corners;
    bool is_closed = false;
    for (std::string_view token; !(token = tokens.next()).empty();) {
        if (token.starts_with("solid") || token.starts_with("endsolid")) {
            is_closed = token.starts_with("endsolid");
            tokens.skip_line();  // The rest is a name.
        } else if (token == "facet") {
            is_closed = false;
            corners.clear();
        } else if (token == "vertex") {
            corners.push_back({.point = mesh.add_point(tokens.point())});
            RawMesh::expect_corners(corners.size());
        } else if (token == "endfacet") {
            mesh.add_polygon(corners);
            corners.clear();
        }
    }
    if (!is_closed) throw BadInput("is cut short: it has no closing \"endsolid\"");
}

}  // namespace

void read_stl(std::string_view contents, SideFiles& /*files*/, RawMesh& mesh) {
    const bool has_header = contents.size() >= stl_header_bytes;
    const std::size_t facets = has_header ? little_endian<std::uint32_t>(contents, stl_title_bytes) : 0;
    if (contents.size() == stl_header_bytes + facets * stl_facet_bytes) {
        RawMesh::expect_triangles(facets);
        return read_binary_stl(contents, mesh);
    }
    // A binary title may start with "solid" too, but the count after it holds a zero byte.
    const bool starts_as_text = Tokenizer(contents, '\0').next().starts_with("solid");
    if (starts_as_text && contents.find('\0') >= stl_header_bytes) return read_text_stl(contents, mesh);
    throw BadInput(fmt::format("is cut short or is not STL: {} bytes do not hold {} faces", contents.size(), facets));
}

}  // namespace farplane::bake::mesh_import
