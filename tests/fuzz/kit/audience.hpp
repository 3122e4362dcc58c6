#pragma once

#include "shared/sight/sight.hpp"

namespace farplane::fuzz {

inline constexpr std::uint8_t with_picture = 0x80;

// Gives a Sight to all that reads one: the AI, and the view, which keeps its effects from one call to the next.
// `variety` picks the camera and the overlays. Since the view takes far longer than any parser, 0 leaves it out, and it
// draws only `with_picture`.
void show(const sight::Sight& sight, std::uint8_t variety);

// The next Sight is of another world.
void clear_the_screen();

}  // namespace farplane::fuzz
