#pragma once

#include "client/ui/menu/menu_pen.hpp"

namespace farplane {

// The game's name in slanted chrome, as wide as the area.
void draw_logo(const MenuPen& pen, Rect area);

}  // namespace farplane
