#pragma once

#include <optional>

#include "client/render/scene.hpp"
#include "client/view/cockpit_design.hpp"

namespace farplane::view {

// The canopy's frame and the console, as a mesh, so that the sun and passing fire light them. The console is built
// round the HUD's instruments, wherever those are in a frame of this size and shape.
class Cockpit {
public:
    // Stretched to keep its place on the screen at any field of view. The HUD's pilot is flying.
    void add_to(render::Scene& scene, const Hud& hud, mesh::Ramp livery);

private:
    // All that the mesh depends on.
    struct Fit {
        const CockpitDesign* design = nullptr;
        InstrumentLayout instruments;
        render::Size frame;
        int pixels_per_dot = 0;

        friend bool operator==(const Fit&, const Fit&) = default;
    };

    Fit fit_;
    std::optional<render::Model> model_;
};

}  // namespace farplane::view
