#pragma once

#include "client/view/effects/view_entities.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

// Adds an entity's mesh, and the effects that go with it: engines, trail, shield and embers. The `detail` is 1 in a
// skirmish and less in a crowd, where it makes the effects fainter and brings their levels of detail nearer.
void add_entity(SceneBuilder& builder, const ViewEntity& entity, ViewTime now, Fixed detail = 1_fx);

}  // namespace farplane::view
