#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "client/render/palette.hpp"

namespace farplane::view {

// Which of the eye's three kinds of cone the player lacks: protanopia is red's, deuteranopia green's and tritanopia
// blue's.
enum class ColourVision : std::uint8_t { standard, protanopia, deuteranopia, tritanopia };

// In the order of the values.
inline constexpr std::array<std::string_view, 4> colour_vision_names{"standard", "protanopia", "deuteranopia",
                                                                     "tritanopia"};

// Replaces the ramps that carry a meaning with colours that such an eye can tell apart. Ships, bolts and pickups are
// drawn in the same ramps as the HUD, and change with it.
[[nodiscard]] render::Palette adapted_to(ColourVision vision, render::Palette palette);

}  // namespace farplane::view
