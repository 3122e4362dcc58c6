#pragma once

#include "client/ui/pen.hpp"

namespace farplane {

// The game's name in slanted chrome, as wide as the area.
void draw_logo(const Pen& pen, Rect area);

}  // namespace farplane
