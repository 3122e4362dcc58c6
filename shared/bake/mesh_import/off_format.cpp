#include <vector>

#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

// What the letters before "OFF" say that a vertex has after its position, in this order.
struct OffVertexLayout {
    bool has_divisor = false;  // 4
    bool has_normal = false;   // N
    bool has_colour = false;   // C
};

OffVertexLayout read_off_keyword(Tokenizer& tokens) {
    if (!tokens.peek().ends_with("OFF")) return {};
    const std::string_view keyword = tokens.next();
    const auto has = [keyword](char letter) { return keyword.find(letter) != std::string_view::npos; };
    if (has('n')) throw BadInput("is nOFF, which may have any number of dimensions: save it as plain OFF");
    if (tokens.peek() == "BINARY") throw BadInput("is BINARY OFF: save it as text");
    return {.has_divisor = has('4'), .has_normal = has('N'), .has_colour = has('C')};
}

// Red, green and blue at the end of a line. One number alone is a place in a colour map that the file does not hold.
std::optional<Colour> read_off_colour(Tokenizer& tokens) {
    std::vector<double> channels;
    while (channels.size() < 3 && tokens.more_on_line()) channels.push_back(tokens.number("a colour"));
    if (channels.size() < 3) return std::nullopt;
    return from_srgb_in_either_range(channels[0], channels[1], channels[2]);
}

}  // namespace

void read_off(std::string_view contents, SideFiles& /*files*/, RawMesh& mesh) {
    Tokenizer tokens(contents, '#');
    const OffVertexLayout layout = read_off_keyword(tokens);
    const std::uint32_t vertices = tokens.count("the vertex count");
    const std::uint32_t faces = tokens.count("the face count");
    RawMesh::expect_points(vertices);
    RawMesh::expect_triangles(faces);
    tokens.skip_line();

    std::vector<Colour> colours;
    for (std::uint32_t i = 0; i < vertices; ++i, tokens.skip_line()) {
        const DoubleVec3 point = tokens.point();
        mesh.add_point(layout.has_divisor ? point * (1 / tokens.number("a coordinate")) : point);
        if (!layout.has_colour) continue;
        if (layout.has_normal) tokens.point();
        colours.push_back(read_off_colour(tokens).value_or(Colour{}));
    }

    std::vector<Corner> corners;
    for (std::uint32_t i = 0; i < faces; ++i, tokens.skip_line()) {
        const std::uint32_t count = tokens.count("a face");
        RawMesh::expect_corners(count);
        corners.assign(count, {});
        for (Corner& corner : corners) corner.point = tokens.count("a vertex index");
        const std::optional<Colour> own = read_off_colour(tokens);
        for (Corner& corner : corners) {
            corner.colour = own.value_or(corner.point < colours.size() ? colours[corner.point] : Colour{});
        }
        mesh.add_polygon(corners);
    }
}

}  // namespace farplane::bake::mesh_import
