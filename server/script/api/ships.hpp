#pragma once

#include "server/script/api/context.hpp"

namespace farplane::script {

[[nodiscard]] std::span<const Property> ship_properties();

// game.add_ship{...}: an AI ship of the script's own. Nil if the match has no room for it.
[[nodiscard]] Result add_ship(Context& context, std::span<const Value> arguments);

// game.ships(team)
[[nodiscard]] Result list_ships(Context& context, std::span<const Value> arguments);

// game.award(ship, job, points)
[[nodiscard]] Result award(Context& context, std::span<const Value> arguments);

void remove_ship(Context& context, ShipId id);

}  // namespace farplane::script
