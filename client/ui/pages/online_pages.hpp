#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/ui/ui_state.hpp"

// The pages and rows for finding a server and bringing friends to it.

namespace farplane::ui {

// The player's directories and server lists.
void open_sources(UiState& ui);

// Says why Play online has joined nothing, and what to do.
void open_no_server(UiState& ui, const std::string& why);

// Shows where a pasted or clicked link leads, or why it is bad. It contacts nobody until the player chooses to join.
void open_invitation(UiState& ui, std::string_view link);

// Tells a host whether friends can get in. Needs a loaded match.
void open_reach(UiState& ui);

[[nodiscard]] Row copy_invitation_row(UiState& ui, const net::Invitation& invitation);
[[nodiscard]] Row copy_address_row(UiState& ui, const net::Invitation& invitation);

// Adds the invitation's directory to the player's, after a question. Nothing unless it has one that is new.
[[nodiscard]] std::optional<Row> directory_offer_row(UiState& ui, const net::Invitation& invitation);

// For the settings' lists of servers and URLs. False, with a notice, if the list is full.
bool add_to_list(UiState& ui, std::vector<std::string>& list, const std::string& entry);

}  // namespace farplane::ui
