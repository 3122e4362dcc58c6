#pragma once

#include "server/script/api/context.hpp"

namespace farplane::script {

[[nodiscard]] std::span<const Property> wing_properties();

// game.wings(team): those that have a member.
[[nodiscard]] Result list_wings(Context& context, std::span<const Value> arguments);

// ship.wing
[[nodiscard]] Result get_ship_wing(Context& context, Thing ship);
void set_ship_wing(Context& context, Thing ship, const Value& value);

}  // namespace farplane::script
