#pragma once

#include <cstdint>

#include "client/render/framebuffer.hpp"

namespace farplane::view {

struct Hud;

enum class GaugeForm : std::uint8_t { bars, dials, columns, meters };

// Where the two banks of gauges and the radar are, in dots, along the bottom of the HUD. The banks mirror each other. A
// cockpit's console is built round these.
struct InstrumentLayout {
    GaugeForm form{};
    render::Rect ship_bank;
    render::Rect weapon_bank;
    render::Rect radar;

    friend bool operator==(const InstrumentLayout&, const InstrumentLayout&) = default;
};

// The pilot is flying.
[[nodiscard]] InstrumentLayout lay_out_instruments(const Hud& hud);

}  // namespace farplane::view
