#pragma once

#include "client/ui/pages/lobby.hpp"

// Each opens a page on the lobby's menu.

namespace farplane {

// The main menu; before it, on a first run, the page that asks for a name.
void open_front_page(Lobby& lobby);

// Needs a match in sight.
void open_match_menu(Lobby& lobby);

void open_hangar(Lobby& lobby);
void open_custom_game(Lobby& lobby);
void open_hosting(Lobby& lobby);
void open_browser(Lobby& lobby);
void open_replays(Lobby& lobby);
void open_settings(Lobby& lobby);
void open_bindings(Lobby& lobby);
void open_joysticks(Lobby& lobby);

void open_message(Lobby& lobby, const std::string& title, const std::string& text);

// Shows what the connection is doing, until the program closes it or the player gives up.
void open_progress(Lobby& lobby, const std::function<std::string()>& status);

// Both lead to another try at joining.
void open_password_question(Lobby& lobby, const JoinServer& join, const std::string& why);
void open_key_question(Lobby& lobby, const JoinServer& join, const PublicKey& new_key);

}  // namespace farplane
