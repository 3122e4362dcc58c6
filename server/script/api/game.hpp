#pragma once

#include "server/script/api/context.hpp"

namespace farplane::script {

[[nodiscard]] std::span<const Property> game_properties();
[[nodiscard]] std::span<const Property> points_properties();
[[nodiscard]] std::span<const Function> game_functions();

// Throws ScriptError if the script is already waiting for as much as it may.
void require_room_for_timer(const Context& context);

}  // namespace farplane::script
