#pragma once

#include "client/view/scene_builder.hpp"

namespace farplane::view {

// A glow at the nozzle, and two crossed triangles behind it. The thrust is 1 at full throttle, and about 2 at most.
void add_engine_flame(SceneBuilder& builder, const Pose& pose, const sim::Engine& engine, mesh::Ramp ramp, Fixed thrust,
                      Fixed opacity = 1_fx);

}  // namespace farplane::view
