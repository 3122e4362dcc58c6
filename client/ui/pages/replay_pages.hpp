#pragma once

#include "client/ui/ui_state.hpp"

namespace farplane::ui {

// For the menu of a loaded match: saving a clip of a live one, or keeping and exporting a replay.
void add_clip_rows(UiState& ui, std::vector<Row>& rows);

// Needs an open replay.
void open_export(UiState& ui);

}  // namespace farplane::ui
