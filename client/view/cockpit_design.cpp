#include "client/view/cockpit_design.hpp"

#include <algorithm>
#include <array>

namespace farplane::view {
namespace {

// A jet's canopy: two raked pillars, and screens close beside the radar.
constexpr std::array<CanopyPoint, 4> fighter_pillar{
    {{0.6_fx, -1.05_fx}, {0.81_fx, -0.1_fx}, {0.79_fx, 0.55_fx}, {0.58_fx, 1.05_fx}}};
constexpr std::array<CanopyPoint, 2> fighter_sill{{{0.81_fx, -0.1_fx}, {1.05_fx, -0.3_fx}}};
constexpr std::array fighter_struts{Strut{fighter_pillar, 0.028_fx}, Strut{fighter_sill, 0.018_fx}};
constexpr CockpitDesign fighter_cockpit{
    .gauges = GaugeForm::bars,
    .banks_inward = {5, 6},
    .console = {.crown = {1, 8}, .valley = {0, 1}, .slant = {0, 1}, .flank = {-1, 1}, .rim = 0.04_fx},
    .struts = fighter_struts,
    .metal = mesh::Ramp::steel};

// A glass ball: a thin ring on spokes, and dials in pods with a view down between them.
constexpr std::array<CanopyPoint, 6> interceptor_ring{{{0.3_fx, -1.05_fx},
                                                       {0.56_fx, -0.66_fx},
                                                       {0.69_fx, -0.22_fx},
                                                       {0.69_fx, 0.26_fx},
                                                       {0.56_fx, 0.7_fx},
                                                       {0.32_fx, 1.05_fx}}};
constexpr std::array<CanopyPoint, 2> interceptor_low_spoke{{{0.69_fx, -0.22_fx}, {1.05_fx, -0.34_fx}}};
constexpr std::array<CanopyPoint, 2> interceptor_high_spoke{{{0.69_fx, 0.26_fx}, {1.05_fx, 0.4_fx}}};
constexpr std::array interceptor_struts{Strut{interceptor_ring, 0.015_fx}, Strut{interceptor_low_spoke, 0.01_fx},
                                        Strut{interceptor_high_spoke, 0.01_fx}};
constexpr CockpitDesign interceptor_cockpit{
    .gauges = GaugeForm::dials,
    .banks_inward = {1, 8},
    .console = {.crown = {1, 10}, .valley = {-3, 2}, .slant = {1, 5}, .flank = {1, 3}, .rim = 0.026_fx},
    .struts = interceptor_struts,
    .metal = mesh::Ramp::grey};

// An armoured cab: thick uprights, a roof beam, and a high, flat desk of columns.
constexpr std::array<CanopyPoint, 4> bomber_upright{
    {{0.7_fx, -1.05_fx}, {0.7_fx, -0.3_fx}, {0.66_fx, 0.72_fx}, {0.5_fx, 0.97_fx}}};
constexpr std::array<CanopyPoint, 3> bomber_roof{{{0_fx, 0.99_fx}, {0.5_fx, 0.99_fx}, {1.05_fx, 1.02_fx}}};
constexpr std::array<CanopyPoint, 2> bomber_brace{{{0.66_fx, 0.72_fx}, {1.05_fx, 0.56_fx}}};
constexpr std::array<CanopyPoint, 2> bomber_sill{{{0.7_fx, -0.3_fx}, {1.05_fx, -0.22_fx}}};
constexpr std::array bomber_struts{Strut{bomber_upright, 0.055_fx}, Strut{bomber_roof, 0.07_fx},
                                   Strut{bomber_brace, 0.035_fx}, Strut{bomber_sill, 0.035_fx}};
constexpr CockpitDesign bomber_cockpit{
    .gauges = GaugeForm::columns,
    .banks_inward = {1, 2},
    .console = {.crown = {0, 1}, .valley = {0, 1}, .slant = {0, 1}, .flank = {1, 2}, .rim = 0.06_fx},
    .struts = bomber_struts,
    .metal = mesh::Ramp::olive};

// A tug's bay window: six wide panes, and a workbench of meters.
constexpr std::array<CanopyPoint, 3> support_bay{{{0.62_fx, -1.05_fx}, {0.9_fx, 0.05_fx}, {0.42_fx, 1.05_fx}}};
constexpr std::array<CanopyPoint, 2> support_rail{{{0.9_fx, 0.05_fx}, {1.05_fx, 0.05_fx}}};
constexpr std::array<CanopyPoint, 2> support_stay{{{0.66_fx, 0.55_fx}, {1.05_fx, 0.95_fx}}};
constexpr std::array<CanopyPoint, 2> support_prop{{{0.78_fx, -0.42_fx}, {1.05_fx, -0.75_fx}}};
constexpr std::array support_struts{Strut{support_bay, 0.036_fx}, Strut{support_rail, 0.03_fx},
                                    Strut{support_stay, 0.02_fx}, Strut{support_prop, 0.02_fx}};
constexpr CockpitDesign support_cockpit{
    .gauges = GaugeForm::meters,
    .banks_inward = {1, 2},
    .console = {.crown = {1, 5}, .valley = {-1, 3}, .slant = {0, 1}, .flank = {-1, 3}, .rim = 0.046_fx},
    .struts = support_struts,
    .metal = mesh::Ramp::sand};

// A fighter's mass is 1.
constexpr Fixed heaviest_interceptor = 0.85_fx;
constexpr Fixed lightest_bomber = 1.4_fx;

}  // namespace

const CockpitDesign& cockpit_design_of(const sim::Content& content, ClassId id) {
    const sim::ShipClass& ship_class = content[id];
    const auto repairs = [&content](WeaponId gun) { return content[gun].repair > 0_fx; };
    if (ship_class.supply_range > 0_fx || std::ranges::any_of(ship_class.guns, repairs)) return support_cockpit;
    if (ship_class.mass >= lightest_bomber) return bomber_cockpit;
    return ship_class.mass <= heaviest_interceptor ? interceptor_cockpit : fighter_cockpit;
}

}  // namespace farplane::view
