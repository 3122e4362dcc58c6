#include "client/view/colour_vision.hpp"

namespace farplane::view {
namespace {

// On the HUD, these are a foe, an ally, the wing, and what is neutral.
struct MeaningfulRamps {
    mesh::RampColours red;
    mesh::RampColours green;
    mesh::RampColours cyan;
    mesh::RampColours yellow;
};

// Without red or green cones, what is left is brightness and a scale from yellow to blue. Foes are at its yellow end
// and friends at the blue. Red also looks dark without its own cones, so there it is brighter.
constexpr MeaningfulRamps protanopia_ramps{.red = {{232, 84, 0}, {255, 128, 16}},
                                           .green = {{60, 104, 255}, {180, 200, 255}},
                                           .cyan = {{0, 175, 255}, {170, 235, 255}},
                                           .yellow = {{245, 235, 110}, {255, 255, 205}}};
constexpr MeaningfulRamps deuteranopia_ramps{.red = {{206, 60, 10}, {255, 96, 24}},
                                             .green = {{60, 104, 255}, {180, 200, 255}},
                                             .cyan = {{20, 190, 255}, {170, 245, 255}},
                                             .yellow = {{245, 235, 110}, {255, 255, 205}}};

// Without blue cones, green is like cyan and yellow like white. The first two are parted by brightness, and yellow
// turns amber.
constexpr MeaningfulRamps tritanopia_ramps{.red = {{205, 20, 30}, {255, 64, 64}},
                                           .green = {{10, 136, 84}, {150, 225, 170}},
                                           .cyan = {{0, 235, 255}, {170, 255, 255}},
                                           .yellow = {{255, 176, 60}, {255, 225, 170}}};

render::Palette with_ramps(render::Palette palette, const MeaningfulRamps& ramps) {
    render::recolour(palette, mesh::Ramp::red, ramps.red);
    render::recolour(palette, mesh::Ramp::green, ramps.green);
    render::recolour(palette, mesh::Ramp::cyan, ramps.cyan);
    render::recolour(palette, mesh::Ramp::yellow, ramps.yellow);
    return palette;
}

}  // namespace

render::Palette adapted_to(ColourVision vision, render::Palette palette) {
    switch (vision) {
    case ColourVision::protanopia: return with_ramps(palette, protanopia_ramps);
    case ColourVision::deuteranopia: return with_ramps(palette, deuteranopia_ramps);
    case ColourVision::tritanopia: return with_ramps(palette, tritanopia_ramps);
    case ColourVision::standard: break;
    }
    return palette;
}

}  // namespace farplane::view
