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

// Nothing if it is off the screen, or too near its top or bottom, or behind the instruments.
[[nodiscard]] std::optional<MarkerPlace> marker_place(const Hud& hud, const sight::Contact& contact);

// What ranges are measured from: the own ship, or without one the camera.
[[nodiscard]] Vec3 range_origin(const Hud& hud);

// Cut to the length that a label allows.
[[nodiscard]] std::string marker_name(const Hud& hud, EntityId id);

// How far from the centre the tips of a diamond's brackets are.
[[nodiscard]] constexpr int diamond_reach(int radius) { return radius * 4 / 3; }

// Four corners with a black edge. For a spectator the red team's are those of a diamond, like its emblem.
void draw_brackets(const Hud& hud, MarkerPlace place, Team team, render::PaletteIndex colour, int thickness = 1);

// Its holder's, or else the colour of a notice.
[[nodiscard]] render::PaletteIndex objective_colour(const Hud& hud, const sim::Objective& objective);

// A ship's shield, and under it the hull.
inline constexpr int health_bars_height = 5;
void draw_health_bars(const Hud& hud, render::Point top_centre, int width, const sight::Contact& contact);

// The inner ring is for what a pilot must react to without looking away from the aim. The outer one is at the edge of
// the screen, where a pointer is not taken for a marker on whatever is behind it.
enum class PointerRing : std::uint8_t { inner, outer };

// For what is off the screen: queues the label with an arrow that points the way to turn.
void add_pointer(const Hud& hud, Vec3 position, PointerRing ring, Label label);

}  // namespace farplane::view
