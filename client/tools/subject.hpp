#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/bake/face_choice.hpp"
#include "shared/mesh/mesh.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::tools {

// A mark that the viewer draws over its subject, for something that a data file places.
struct Guide {
    enum class Shape : std::uint8_t {
        axis,    // from the origin to the position
        sphere,  // around the position
        point,   // shows through whatever is in front of it
    };

    Shape shape{};
    Vec3 position;
    Fixed radius;  // of a sphere, or of the ring around a point
    mesh::Ramp ramp{};
    std::string label;
};

// What the viewer shows: a mesh or an arena. It is scaled to a size that the camera can back away from.
struct Subject {
    // A bare mesh file is centred on the origin, with its longest side this long.
    static constexpr Fixed mesh_side = 1000_fx;
    static constexpr Fixed arena_scale = 0.25_fx;

    std::string name;
    Fixed radius;  // of the sphere around the origin that the camera frames

    mesh::Mesh mesh;  // An arena has none.
    std::optional<mesh::Mesh> distant;
    std::shared_ptr<const sim::Rules> arena;

    std::vector<Guide> guides;
    bool is_bare_mesh = false;
    std::vector<std::string> facts;  // short lines for the panel
    bake::FaceChoices choices;       // of a bare mesh
    std::vector<std::string> warnings;
};

}  // namespace farplane::tools
