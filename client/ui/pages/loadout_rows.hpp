#pragma once

#include <vector>

#include "client/ui/ui_state.hpp"

namespace farplane::ui {

// The hangar's rows for the guns, the ordnance and the utility of the chosen class. Left and right step through what it
// offers, and choosing a row opens a table that compares them.
[[nodiscard]] std::vector<Row> loadout_rows(UiState& ui);

// The ship that the player has chosen, as it would spawn with the current content.
[[nodiscard]] sim::ShipStatus chosen_ship(const UiState& ui);

}  // namespace farplane::ui
