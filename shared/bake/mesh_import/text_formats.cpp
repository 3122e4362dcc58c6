#include <algorithm>
#include <cstring>

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"
#include "shared/mesh/ramp_colours.hpp"

namespace farplane::bake::mesh_import {
namespace {

DoubleVec3 read_point(Tokenizer& tokens) {
    const auto coordinate = [&tokens] { return tokens.number<double>("a coordinate"); };
    return {coordinate(), coordinate(), coordinate()};
}

std::uint32_t read_index(Tokenizer& tokens) { return tokens.number<std::uint32_t>("a vertex index"); }

// A face may end in red, green and blue, from 0 to 1 or from 0 to 255.
Material read_off_colour(Tokenizer& tokens) {
    std::vector<double> channels;
    while (tokens.more_on_line()) channels.push_back(tokens.number<double>("a colour"));
    if (channels.size() < 3) return {};
    // Only the hue matters, so dividing by the strongest channel serves both ranges.
    constexpr double nearly_black = 1e-9;
    const double peak = std::max({channels[0], channels[1], channels[2], nearly_black});
    const auto channel = [&](std::size_t i) {
        return static_cast<std::uint8_t>(channels[i] / peak > 0 ? 255 * channels[i] / peak : 0);
    };
    return {mesh::nearest_ramp({channel(0), channel(1), channel(2)})};
}

std::size_t count_lines_starting(std::string_view text, std::string_view token) {
    std::size_t count = 0;
    for (Tokenizer tokens(text, '#'); !tokens.rest().empty(); tokens.skip_line()) {
        if (tokens.next() == token) ++count;
    }
    return count;
}

std::size_t count_stl_faces(std::string_view contents) {
    constexpr std::size_t header_bytes = 84;
    constexpr std::size_t face_bytes = 50;
    std::uint32_t faces = 0;
    if (contents.size() >= header_bytes) std::memcpy(&faces, &contents[header_bytes - sizeof faces], sizeof faces);
    if (contents.size() == header_bytes + faces * face_bytes) return faces;
    // A binary header may start with "solid" too, but its face count holds a zero byte.
    const bool starts_as_text = Tokenizer(contents, '\0').next().starts_with("solid");
    if (starts_as_text && contents.find('\0') >= header_bytes) {
        const std::size_t end = contents.rfind("endsolid");
        if (end == std::string_view::npos || contents.find("facet normal", end) != std::string_view::npos) {
            throw BadInput("is cut short: it has no closing \"endsolid\"");
        }
        return count_lines_starting(contents, "facet");
    }
    throw BadInput(fmt::format("is cut short or is not STL: {} bytes do not hold {} faces", contents.size(), faces));
}

struct PlyProperty {
    std::size_t count_bytes = 0;  // 0 unless it is a list.
    std::size_t item_bytes = 0;
};

struct PlyElement {
    std::string_view name;
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

std::size_t ply_type_bytes(std::string_view type) {
    if (type.ends_with("char") || type.ends_with('8')) return 1;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

void skip_binary_record(std::string_view& body, const PlyElement& element, bool big_endian) {
    const auto take = [&](std::size_t bytes) {
        if (bytes > body.size()) throw BadInput(fmt::format("is cut short in its {} list", printable(element.name)));
        const std::string_view taken = body.substr(0, bytes);
        body.remove_prefix(bytes);
        return taken;
    };
    for (const PlyProperty& property : element.properties) {
        const std::string_view count = take(property.count_bytes);
        std::uint32_t items = count.empty() ? 1 : 0;
        for (std::size_t i = 0; i < count.size(); ++i) {
            const std::size_t next_most_significant = big_endian ? i : count.size() - 1 - i;
            items = (items << 8) | static_cast<std::uint8_t>(count[next_most_significant]);
        }
        take(items * property.item_bytes);
    }
}

void skip_text_record(Tokenizer& tokens, const PlyElement& element) {
    for (const PlyProperty& property : element.properties) {
        std::size_t items = property.count_bytes == 0 ? 1 : tokens.number<std::size_t>("a list's length");
        for (; items > 0; --items) tokens.number<double>("a number");
    }
}

std::size_t count_ply_faces(std::string_view contents) {
    Tokenizer tokens(contents, '\0');
    std::string_view format;
    std::vector<PlyElement> elements;
    for (std::string_view token; (token = tokens.next()) != "end_header"; tokens.skip_line()) {
        if (token.empty()) throw BadInput("is cut short or is not PLY: it has no \"end_header\"");
        if (token == "format") format = tokens.next();
        if (token == "element") elements.push_back({tokens.next(), tokens.number<std::uint32_t>("a count")});
        if (token != "property" || elements.empty()) continue;
        const std::string_view type = tokens.next();
        PlyProperty& property = elements.back().properties.emplace_back();
        if (type == "list") {
            property.count_bytes = ply_type_bytes(tokens.next());
            property.item_bytes = ply_type_bytes(tokens.next());
        } else {
            property.item_bytes = ply_type_bytes(type);
        }
    }
    tokens.skip_line();

    const auto faces = std::ranges::find(elements, "face", &PlyElement::name);
    if (faces == elements.end() || faces->count == 0) throw BadInput("has no faces");
    std::string_view body = tokens.rest();
    for (const PlyElement& element : elements) {
        if (element.properties.empty() && element.count > 0) throw BadInput("has an element with no properties");
        for (std::size_t i = 0; i < element.count; ++i) {
            if (format == "ascii") {
                skip_text_record(tokens, element);
            } else {
                skip_binary_record(body, element, format == "binary_big_endian");
            }
        }
    }
    return faces->count;
}

}  // namespace

void read_tri(std::string_view text, RawMesh& mesh) {
    Tokenizer tokens(text, ';');
    for (auto left = tokens.number<std::uint32_t>("the vertex count"); left > 0; --left)
        mesh.add_point(read_point(tokens));
    const auto triangles = tokens.number<std::uint32_t>("the triangle count");
    mesh.expect_triangles(triangles);
    for (std::uint32_t i = 0; i < triangles; ++i) {
        const std::array clockwise{read_index(tokens), read_index(tokens), read_index(tokens)};
        mesh.add_polygon(std::array{clockwise[0], clockwise[2], clockwise[1]}, {});
    }
    if (const std::string_view extra = tokens.next(); !extra.empty()) tokens.fail(extra, "the end of the file");
}

void read_off(std::string_view text, RawMesh& mesh) {
    Tokenizer tokens(text, '#');
    if (Tokenizer(tokens).next().ends_with("OFF")) tokens.next();
    const auto vertices = tokens.number<std::uint32_t>("the vertex count");
    const auto faces = tokens.number<std::uint32_t>("the face count");
    mesh.expect_triangles(faces);
    tokens.skip_line();
    for (std::uint32_t i = 0; i < vertices; ++i, tokens.skip_line()) mesh.add_point(read_point(tokens));
    std::vector<std::uint32_t> corners;
    for (std::uint32_t i = 0; i < faces; ++i) {
        corners.clear();
        for (auto left = tokens.number<std::uint32_t>("a face"); left > 0; --left)
            corners.push_back(read_index(tokens));
        mesh.add_polygon(corners, read_off_colour(tokens));
    }
}

std::size_t count_faces(std::string_view extension, std::string_view contents) {
    if (extension == ".obj") return count_lines_starting(contents, "f");
    if (extension == ".stl") return count_stl_faces(contents);
    return extension == ".ply" ? count_ply_faces(contents) : 0;
}

}  // namespace farplane::bake::mesh_import
