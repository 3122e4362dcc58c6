#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "shared/bake/mesh_import/colour.hpp"
#include "shared/bake/mesh_import/texture.hpp"

namespace farplane::bake::mesh_import {

// No face is drawn half transparent, so one that is meant to be blended is solid unless its alpha is under this.
inline constexpr float least_visible_alpha = 0.1F;

// What every format's materials come down to. Each colour is multiplied by its texture.
struct Material {
    std::string name;
    Colour base;
    Texture base_texture;
    Colour emission = no_light;
    Texture emission_texture;
    float glows_from = 0.5F;  // A face that emits this much takes the emission's colour, and ignores lighting.
    float alpha_cutoff = 0;   // A face whose alpha is less is left out.
    bool two_sided = false;
    bool unlit = false;
};

// One corner of a polygon.
struct Corner {
    std::uint32_t point = 0;
    Colour colour;  // Multiplies the material's base colour.
    std::optional<Uv> base_uv;
    std::optional<Uv> emission_uv;
};

// The one colour that stands for a face.
struct FaceColour {
    Colour colour;
    float lightness_range = 0;  // from the darkest part of its texture to the lightest; black to white is 1
    bool from_texture = false;
    bool emitted = false;
};

// The face has three or four corners. Nothing if it is transparent.
[[nodiscard]] std::optional<FaceColour> colour_of_face(const Material& material, std::span<const Corner> corners);

}  // namespace farplane::bake::mesh_import
