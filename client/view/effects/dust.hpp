#pragma once

#include "client/render/scene.hpp"

namespace farplane::view {

// Motes that hang still in the world, repeat along every axis, and streak past a camera that moves at `velocity`.
void add_dust(render::Scene& scene, Vec3 velocity);

}  // namespace farplane::view
