#include "shared/bake/mesh_keys.hpp"

#include <array>
#include <vector>

#include "shared/bake/hex_colour.hpp"

namespace farplane::bake {
namespace {

Vec3 parse_axis(const config::TomlValue& value) {
    constexpr std::array<std::string_view, 6> names{"x", "y", "z", "-x", "-y", "-z"};
    constexpr std::array axes{x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis};
    return axes[value.choice(names)];
}

// A material's name or a colour, or a list of those.
std::vector<FaceChoice> parse_face_choices(const config::TomlValue& value) {
    constexpr std::size_t most_choices = 16;
    std::vector<FaceChoice> choices;
    for (const config::TomlValue& item : value.is_array() ? value.items(0, most_choices) : std::vector{value}) {
        choices.push_back(item.text().starts_with('#') ? FaceChoice(parse_colour(item)) : FaceChoice(item.text()));
    }
    return choices;
}

}  // namespace

MeshFit read_mesh_keys(const MeshKeys& keys, const content::MeshLimits& limits) {
    // All are asked for before any can throw.
    const std::optional<config::TomlValue> forward = keys.find("mesh_forward");
    const std::optional<config::TomlValue> up = keys.find("mesh_up");
    const std::optional<config::TomlValue> length = keys.find("mesh_length");
    const std::optional<config::TomlValue> team = keys.find("mesh_team");
    const std::optional<config::TomlValue> glow = keys.find("mesh_glow");

    MeshFit fit{.max_triangles = limits.triangles};
    if (forward) fit.forward = parse_axis(*forward);
    if (up) fit.up = parse_axis(*up);
    if (dot(fit.forward, fit.up) != 0_fx)
        (up ? *up : *forward).fail("is wrong: mesh_forward and mesh_up must be different axes");
    if (length) fit.length = length->fixed(1_fx, limits.extent * 2);
    if (team) fit.chosen.team = parse_face_choices(*team);
    if (glow) fit.chosen.glow = parse_face_choices(*glow);
    return fit;
}

}  // namespace farplane::bake
