#pragma once

#include <optional>
#include <string>

#include "client/input/bindings.hpp"
#include "client/view/camera_controls.hpp"
#include "shared/system/clock.hpp"

// The lines of help at the foot of the HUD. Each names the controls as the player has bound them, on the device
// that is in use.

namespace farplane::ui {

// The lesson that is due after so long in flight. Nothing once all have been shown.
[[nodiscard]] std::optional<std::string> flight_hint(const input::Bindings& bindings, const input::Devices& devices,
                                                     Duration flown);

[[nodiscard]] std::string warm_up_hint(const input::Bindings& bindings, const input::Devices& devices, bool ready);
[[nodiscard]] std::string respawn_hint(const input::Bindings& bindings, const input::Devices& devices);
[[nodiscard]] std::string map_hint(const input::Bindings& bindings, const input::Devices& devices,
                                   bool can_choose_spawn, bool can_order);
[[nodiscard]] std::string spectator_hint(const input::Bindings& bindings, const input::Devices& devices,
                                         view::SpectatorCamera camera);

// "4", or "Hold D-pad Down" where a tap does something else. Empty if it has no control.
[[nodiscard]] std::string call_key_name(const input::Bindings& bindings, const input::Devices& devices);

}  // namespace farplane::ui
