#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sim/data/content.hpp"

// What the gauges read. How they look is up to the cockpit: see instruments.cpp.

namespace farplane::view {

struct GaugeName {
    std::string full;
    std::string brief;  // three letters
};

struct Gauge {
    GaugeName name;
    Fixed share;  // of a full gauge, 0 to 1
    mesh::Ramp ramp{};
    int figure = 0;
    bool is_low = false;           // the figure blinks
    int capacity = 0;              // for things that are counted; otherwise 0
    std::optional<Fixed> reserve;  // a second share, on a thin scale beside the first
};

// A group of up to four gauges, and one line of words.
struct GaugeBank {
    std::vector<Gauge> gauges;
    GaugeName setting_name;
    std::string_view setting;
    bool setting_stands_out = false;
};

[[nodiscard]] GaugeBank ship_gauges(const sim::Content& content, const sight::OwnShip& own);
[[nodiscard]] GaugeBank weapon_gauges(const sim::Content& content, const sight::OwnShip& own);

}  // namespace farplane::view
