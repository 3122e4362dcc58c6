#pragma once

#include "client/view/easing.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

// The patches of a piece's plating that are near enough to see. They take the place and the colours of `like`.
void add_plating(SceneBuilder& builder, const LargeHull::Piece& piece, const render::Object& like);

// The plating and the blinking lamps of a hull that is whole, and is drawn as `like`. Its glow is how lit they are.
void add_hull_details(SceneBuilder& builder, const LargeHull& hull, const render::Object& like, ViewTime now);

}  // namespace farplane::view
