#pragma once

#include "client/render/scene.hpp"

namespace farplane::view {

// The canopy's frame and the console, as a mesh, so that the sun and passing fire light them.
class Cockpit {
public:
    Cockpit();

    // Stretched to keep its place on the screen at any field of view and in a frame of any shape.
    void add_to(render::Scene& scene, render::Size frame, mesh::Ramp livery) const;

private:
    render::Model model_;
};

}  // namespace farplane::view
