#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "shared/sim/wings/call.hpp"

namespace farplane::view {

// Which way the pilot points while the call key is held.
enum class WheelSector : std::uint8_t { centre, up, right, down, left };

// By WheelSector.
inline constexpr std::array wheel_calls{sim::CallKind::mark, sim::CallKind::attack, sim::CallKind::cover,
                                        sim::CallKind::repair, sim::CallKind::form_up};

// What the HUD shows of the wing that no Sight holds.
struct WingOverlay {
    std::span<const sim::Call> calls;  // the Sight's, less those that are muted
    std::optional<WheelSector> wheel;  // while it is open
    std::optional<ShipId> spawn_mate;
    std::string call_key;  // its name; empty if there is none, or nobody to press it
};

}  // namespace farplane::view
