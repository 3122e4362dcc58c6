#pragma once

#include "client/view/effects/entity_in_view.hpp"

// What shows that an entity is protected, or has just been hit.

namespace farplane::view {

void add_hit(const EntityInView& seen);
void add_core_shield(const EntityInView& seen);
void add_spawn_ring(const EntityInView& seen, mesh::Ramp ramp);

}  // namespace farplane::view
