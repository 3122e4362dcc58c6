#pragma once

#include "client/view/effects/detail.hpp"
#include "client/view/effects/view_entities.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

// Adds an entity's mesh, and the effects that go with it: engines, trail, shield and embers. With distance each of them
// fades into something simpler, until a ship is a point of light.
void add_entity(SceneBuilder& builder, const ViewEntity& entity, ViewTime now, const Detail& detail = {});

}  // namespace farplane::view
