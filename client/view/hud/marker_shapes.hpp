#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "client/view/hud/hud.hpp"

// A marker is a HUD symbol that follows something in the world. These are the pieces that all markers are made of.

namespace farplane::view {

// Where a contact shows on the screen, in dots.
struct MarkerPlace {
    render::Point at;
    int radius;
};

// Nothing if it is off the screen, or too near its top or bottom.
[[nodiscard]] std::optional<MarkerPlace> marker_place(const Hud& hud, const sight::Contact& contact);

// What ranges are measured from: the own ship, or without one the camera.
[[nodiscard]] Vec3 range_origin(const Hud& hud);

// Cut to the length that a label allows.
[[nodiscard]] std::string marker_name(const Hud& hud, EntityId id);

// How far from the centre the tips of a diamond's brackets are.
[[nodiscard]] constexpr int diamond_reach(int radius) { return radius * 4 / 3; }

// Four corners: those of a diamond for red, like its emblem, and otherwise those of a square.
void draw_brackets(const Hud& hud, render::Point at, int radius, Team team, render::Paint paint);

// Centred on the top of a point, but kept on the screen.
void draw_marker_label(const Hud& hud, render::Point at, std::string_view text, render::PaletteIndex colour);

// Its holder's, or else the colour of a notice.
[[nodiscard]] render::PaletteIndex objective_colour(const Hud& hud, const sim::Objective& objective);

// A ship's shield, and under it the hull.
void draw_health_bars(const Hud& hud, render::Point top_centre, int width, const sight::Contact& contact);

// For what is off the screen: an arrow on an oval round the middle, pointing the way to turn.
void draw_off_screen_arrow(const Hud& hud, Vec3 position, render::PaletteIndex colour, std::string_view label);

}  // namespace farplane::view
