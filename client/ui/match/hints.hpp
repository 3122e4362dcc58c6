#pragma once

#include <optional>
#include <string>

#include "client/input/bindings.hpp"
#include "client/view/camera_controls.hpp"
#include "shared/system/clock.hpp"

// Each names the player's own controls.

namespace farplane {

// For a pilot who has been alive for so long. Nothing once all have been shown.
[[nodiscard]] std::optional<std::string> flight_hint(const Bindings& bindings, Duration flown);

[[nodiscard]] std::string warm_up_hint(const Bindings& bindings, bool ready);
[[nodiscard]] std::string spectator_hint(const Bindings& bindings, SpectatorCamera camera);

}  // namespace farplane
