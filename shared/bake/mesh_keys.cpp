#include "shared/bake/mesh_keys.hpp"

#include <array>

namespace farplane::bake {
namespace {

Vec3 parse_axis(const config::TomlValue& value) {
    constexpr std::array<std::string_view, 6> names{"x", "y", "z", "-x", "-y", "-z"};
    constexpr std::array axes{x_axis, y_axis, z_axis, -x_axis, -y_axis, -z_axis};
    return axes[value.choice(names)];
}

}  // namespace

MeshFit read_mesh_keys(const MeshKeys& keys, const content::MeshLimits& limits) {
    // All are asked for before any can throw.
    const std::optional<config::TomlValue> forward = keys.find("mesh_forward");
    const std::optional<config::TomlValue> up = keys.find("mesh_up");
    const std::optional<config::TomlValue> length = keys.find("mesh_length");

    MeshFit fit{.max_triangles = limits.triangles};
    if (forward) fit.forward = parse_axis(*forward);
    if (up) fit.up = parse_axis(*up);
    if (dot(fit.forward, fit.up) != 0_fx)
        (up ? *up : *forward).fail("is wrong: mesh_forward and mesh_up must be different axes");
    if (length) fit.length = length->fixed(1_fx, limits.extent * 2);
    return fit;
}

}  // namespace farplane::bake
