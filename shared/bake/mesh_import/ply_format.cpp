#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "shared/bake/mesh_import/bytes.hpp"
#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"
#include "shared/system/error.hpp"

// A PLY file's header lists its elements, such as vertices and faces, and the properties that each record of them has.

namespace farplane::bake::mesh_import {
namespace {

// What a property means to us.
enum class PlyRole : std::uint8_t { x, y, z, red, green, blue, u, v, texture, corners, corner_uvs, other };

enum class PlyEncoding : std::uint8_t { text, little_endian, big_endian };

struct PlyProperty {
    PlyRole role = PlyRole::other;
    Scalar type = Scalar::float32;
    std::optional<Scalar> length_type;  // of a list
};

struct PlyElement {
    std::string_view name;
    std::uint32_t count = 0;
    std::vector<PlyProperty> properties;
};

struct PlyHeader {
    PlyEncoding encoding = PlyEncoding::text;
    std::vector<PlyElement> elements;
    std::vector<std::string_view> textures;
};

PlyRole ply_role_of(std::string_view name) {
    using enum PlyRole;
    constexpr auto roles = std::to_array<std::pair<std::string_view, PlyRole>>({{"x", x},
                                                                                {"y", y},
                                                                                {"z", z},
                                                                                {"red", red},
                                                                                {"r", red},
                                                                                {"diffuse_red", red},
                                                                                {"green", green},
                                                                                {"g", green},
                                                                                {"diffuse_green", green},
                                                                                {"blue", blue},
                                                                                {"b", blue},
                                                                                {"diffuse_blue", blue},
                                                                                {"u", u},
                                                                                {"s", u},
                                                                                {"texture_u", u},
                                                                                {"v", v},
                                                                                {"t", v},
                                                                                {"texture_v", v},
                                                                                {"texnumber", texture},
                                                                                {"vertex_indices", corners},
                                                                                {"vertex_index", corners},
                                                                                {"texcoord", corner_uvs}});
    for (const auto& [known, role] : roles) {
        if (name == known) return role;
    }
    return other;
}

Scalar read_ply_type(Tokenizer& tokens) {
    // Each has two names. Both lists are in the order of Scalar.
    constexpr std::array<std::string_view, 8> old_names{"char", "uchar", "short", "ushort",
                                                        "int",  "uint",  "float", "double"};
    constexpr std::array<std::string_view, 8> new_names{"int8",  "uint8",  "int16",   "uint16",
                                                        "int32", "uint32", "float32", "float64"};
    const std::string_view name = tokens.next();
    for (std::size_t i = 0; i < old_names.size(); ++i) {
        if (name == old_names[i] || name == new_names[i]) return static_cast<Scalar>(i);
    }
    tokens.fail(name, "a type of number");
}

PlyEncoding read_ply_encoding(Tokenizer& tokens) {
    const std::string_view name = tokens.next();
    if (name == "ascii") return PlyEncoding::text;
    if (name == "binary_little_endian") return PlyEncoding::little_endian;
    if (name == "binary_big_endian") return PlyEncoding::big_endian;
    tokens.fail(name, "ascii, binary_little_endian or binary_big_endian");
}

PlyProperty read_ply_property(Tokenizer& tokens) {
    PlyProperty property;
    if (tokens.peek() == "list") {
        tokens.next();
        property.length_type = read_ply_type(tokens);
    }
    property.type = read_ply_type(tokens);
    property.role = ply_role_of(tokens.next());
    return property;
}

// Leaves the tokens at the first record.
PlyHeader read_ply_header(Tokenizer& tokens) {
    PlyHeader header;
    for (std::string_view word; (word = tokens.next_statement()) != "end_header";) {
        if (word.empty()) throw BadInput("is cut short or is not PLY: it has no \"end_header\"");
        if (word == "format") {
            header.encoding = read_ply_encoding(tokens);
        } else if (word == "element") {
            header.elements.push_back({tokens.next(), tokens.count("a count")});
        } else if (word == "property" && !header.elements.empty()) {
            header.elements.back().properties.push_back(read_ply_property(tokens));
        } else if (word == "comment" && tokens.more_on_line() && tokens.next() == "TextureFile") {
            header.textures.push_back(tokens.rest_of_line());
        }
    }
    tokens.skip_line();
    return header;
}

// The records after the header, one at a time.
class PlyRecords {
public:
    PlyRecords(const Tokenizer& tokens, PlyEncoding encoding)
        : tokens_(tokens), bytes_(tokens.rest()), encoding_(encoding) {}

    void read_next(const PlyElement& element) {
        if (element.properties.empty()) throw BadInput("has an element with no properties");
        for (std::vector<double>& values : values_) values.clear();
        for (const PlyProperty& property : element.properties) {
            std::vector<double>& values = values_[static_cast<std::size_t>(property.role)];
            const std::uint32_t length = property.length_type ? as_index(number(*property.length_type)) : 1;
            if (property.role == PlyRole::corners) RawMesh::expect_corners(length);
            if (property.role == PlyRole::corner_uvs) RawMesh::expect_corners(length / 2);
            const bool is_colour = property.role >= PlyRole::red && property.role <= PlyRole::blue;
            const double scale = is_colour ? white_in(property.type) : 1;
            values.clear();
            for (std::uint32_t i = 0; i < length; ++i) {
                const double value = number(property.type) / scale;
                if (i < 2 * max_polygon_corners) values.push_back(value);
            }
        }
    }

    [[nodiscard]] std::span<const double> list(PlyRole role) const { return values_[static_cast<std::size_t>(role)]; }
    [[nodiscard]] bool has(PlyRole role) const { return !list(role).empty(); }
    [[nodiscard]] double operator[](PlyRole role) const { return has(role) ? list(role).front() : 0; }

    [[nodiscard]] std::optional<Colour> colour() const {
        if (!has(PlyRole::red)) return std::nullopt;
        return from_srgb_in_either_range((*this)[PlyRole::red], (*this)[PlyRole::green], (*this)[PlyRole::blue]);
    }

    [[nodiscard]] static std::uint32_t as_index(double value) {
        if (value >= 0 && value <= std::numeric_limits<std::uint32_t>::max()) return static_cast<std::uint32_t>(value);
        throw BadInput(fmt::format("has {} where an index or a length should be", value));
    }

private:
    [[nodiscard]] static double white_in(Scalar type) {
        if (type == Scalar::float32 || type == Scalar::float64) return 1;
        return type == Scalar::uint16 ? std::numeric_limits<std::uint16_t>::max() : byte_white;
    }

    double number(Scalar type) {
        if (encoding_ == PlyEncoding::text) return tokens_.number("a number");
        if (bytes_.size() < size_of(type)) throw BadInput("is cut short: it has fewer records than its header says");
        std::string taken(bytes_.substr(0, size_of(type)));
        bytes_.remove_prefix(taken.size());
        if (encoding_ == PlyEncoding::big_endian) std::ranges::reverse(taken);
        return little_endian(type, taken);
    }

    Tokenizer tokens_;
    std::string_view bytes_;
    PlyEncoding encoding_;
    std::array<std::vector<double>, static_cast<std::size_t>(PlyRole::other) + 1> values_;  // by role
};

Corner ply_vertex(const PlyRecords& record, RawMesh& mesh) {
    Corner vertex{.point = mesh.add_point({record[PlyRole::x], record[PlyRole::y], record[PlyRole::z]}),
                  .colour = record.colour().value_or(Colour{})};
    if (record.has(PlyRole::u)) vertex.base_uv = from_bottom_left({record[PlyRole::u], record[PlyRole::v]});
    return vertex;
}

// A face's own colour and texture coordinates win over its vertices'.
std::vector<Corner> ply_face(const PlyRecords& record, std::span<const Corner> vertices) {
    const std::span<const double> indices = record.list(PlyRole::corners);
    const std::span<const double> uvs = record.list(PlyRole::corner_uvs);
    const std::optional<Colour> colour = record.colour();
    std::vector<Corner> corners;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t index = PlyRecords::as_index(indices[i]);
        Corner& corner = corners.emplace_back(index < vertices.size() ? vertices[index] : Corner{.point = index});
        if (colour) corner.colour = *colour;
        if (uvs.size() == 2 * indices.size()) corner.base_uv = from_bottom_left({uvs[2 * i], uvs[2 * i + 1]});
    }
    return corners;
}

}  // namespace

void read_ply(std::string_view contents, SideFiles& files, RawMesh& mesh) {
    Tokenizer tokens(contents, '\0');
    const PlyHeader header = read_ply_header(tokens);
    const auto faces = std::ranges::find(header.elements, "face", &PlyElement::name);
    if (faces == header.elements.end() || faces->count == 0) return;
    RawMesh::expect_triangles(faces->count);

    std::vector<MaterialId> materials;
    materials.reserve(header.textures.size());
    for (const std::string_view name : header.textures) {
        materials.push_back(mesh.add_material({.base_texture = {.image = files.image_file(name, files.mesh_file())}}));
    }

    PlyRecords records(tokens, header.encoding);
    std::vector<Corner> vertices;
    for (const PlyElement& element : header.elements) {
        for (std::uint32_t i = 0; i < element.count; ++i) {
            records.read_next(element);
            if (element.name == "vertex") vertices.push_back(ply_vertex(records, mesh));
            if (element.name != "face") continue;
            const double texture = records[PlyRole::texture];
            const bool has_texture = texture >= 0 && texture < static_cast<double>(materials.size());
            mesh.add_polygon(ply_face(records, vertices),
                             has_texture ? materials[static_cast<std::size_t>(texture)] : MaterialId::none);
        }
    }
}

}  // namespace farplane::bake::mesh_import
