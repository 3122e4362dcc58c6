#pragma once

#include "shared/bake/mesh_import/colour.hpp"
#include "shared/mesh/ramp.hpp"

namespace farplane::bake::mesh_build {

// Oklab, a space in which the distance between colours is about what the eye sees. Lightness runs from 0 to 1.
struct Oklab {
    double lightness = 0;
    double a = 0;  // from green to red
    double b = 0;  // from blue to yellow

    [[nodiscard]] static Oklab from(Colour colour);

    // How far it is from grey: about 0.3 at most.
    [[nodiscard]] double chroma() const;
};

[[nodiscard]] double difference(const Oklab& first, const Oklab& second);

// Whether two colours are the same paint, perhaps one in shadow, as along one swatch of an atlas.
[[nodiscard]] bool are_same_paint(const Oklab& first, const Oklab& second);

// How far a ramp is from a colour, both in full light and in shadow.
[[nodiscard]] double mismatch(mesh::Ramp ramp, mesh::Rgb colour);

// The ramp with the least mismatch, among those that no arena recolours.
[[nodiscard]] mesh::Ramp closest_ramp(mesh::Rgb colour);

// The shade of a ramp, from 0 to 15, that is as light as a colour.
[[nodiscard]] double shade_as_light_as(const Oklab& colour, mesh::Ramp ramp);

}  // namespace farplane::bake::mesh_build
