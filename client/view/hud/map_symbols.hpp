#pragma once

#include <optional>

#include "client/view/hud/hud.hpp"

// What the parts that draw over the tactical map share. The viewport is the map's own.

namespace farplane::view {

// Nothing if it lies outside the HUD's area.
[[nodiscard]] std::optional<render::Point> map_dot(const Hud& hud, Vec3 position);

// The ring has the label's colour.
void draw_labelled_ring(const Hud& hud, Vec3 position, Label label);

void draw_map_objectives(const Hud& hud);

}  // namespace farplane::view
