#pragma once

#include "client/render/scene.hpp"

namespace farplane {

// The canopy's frame and the console, as a mesh, so that the sun and passing fire light them.
class Cockpit {
public:
    Cockpit();

    // Stretched to keep its place on the screen at any field of view and in a frame of any shape.
    void add_to(Scene& scene, Size frame, Ramp livery) const;

private:
    Model model_;
};

}  // namespace farplane
