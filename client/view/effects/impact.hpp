#pragma once

#include "client/view/easing.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

inline constexpr std::chrono::milliseconds impact_time{350};

// A flash and a spray of sparks where a bolt struck something solid. `outward` is a unit vector away from it.
void add_impact(SceneBuilder& builder, Vec3 position, Vec3 outward, mesh::Ramp ramp, ViewTime struck, ViewTime now);

}  // namespace farplane::view
