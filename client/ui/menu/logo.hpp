#pragma once

#include "client/ui/menu/menu_canvas.hpp"

namespace farplane {

// The game's name in slanted chrome, as wide as the area.
void draw_logo(const MenuCanvas& pen, Rect area);

}  // namespace farplane
