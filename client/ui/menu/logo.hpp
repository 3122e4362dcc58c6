#pragma once

#include "client/ui/menu/menu_canvas.hpp"

namespace farplane::ui {

// The game's name in slanted chrome, as wide as the area.
void draw_logo(const MenuCanvas& pen, render::Rect area);

}  // namespace farplane::ui
