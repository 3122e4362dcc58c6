#pragma once

#include <span>

#include "client/view/hud/instruments.hpp"
#include "client/view/style.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::view {

// A place on the right half of the screen: from 0 in the middle to 1 at the edge, and from -1 at the foot to 1 at the
// top. The left half is its mirror.
struct CanopyPoint {
    Fixed across;
    Fixed up;
};

// One bar of a canopy's frame, through two or more points.
struct Strut {
    std::span<const CanopyPoint> points;
    Fixed half_width;  // in half-heights of the screen
};

// The console's skyline runs over the radar and the banks of gauges. These are its heights elsewhere, as shares of a
// bank's height: above the instrument beside them, or if negative, below.
struct ConsoleShape {
    Fraction crown;   // over the middle of the radar
    Fraction valley;  // between the radar and a bank
    Fraction slant;   // at a bank's outer end
    Fraction flank;   // at the edge of the screen
    Fixed rim;        // its thickness, in half-heights of the screen
};

struct CockpitDesign {
    GaugeForm gauges;
    Fraction banks_inward;  // of the way from the HUD's corners to the radar
    ConsoleShape console;
    std::span<const Strut> struts;
    mesh::Ramp metal;
};

// It goes by what the class is for, so that a mod's class needs no cockpit of its own.
[[nodiscard]] const CockpitDesign& cockpit_design_of(const sim::Content& content, ClassId id);

}  // namespace farplane::view
