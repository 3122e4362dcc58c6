#pragma once

#include <filesystem>
#include <optional>

#include "client/ui/pages/pages.hpp"

namespace farplane::app {

// Checks a server's key against the known_servers file, and saves it there if it is new or `approved` by the player.
// Returns nothing if a password may go to that key. Problems with the file become warnings, and never throw.
[[nodiscard]] std::optional<ui::UnverifiedKey> verify_server_key(const std::filesystem::path& known_servers,
                                                                 const net::HostAndPort& server,
                                                                 const net::PublicKey& key, bool approved,
                                                                 ui::Notices& notices);

// The same for a key that an invitation has vouched for. Anyone can write a link, so its key is saved only if the
// player has approved it, and it does not overrule another key that is saved for the server, in that file or in a
// favourite or recent link.
[[nodiscard]] std::optional<ui::UnverifiedKey> verify_invited_key(const std::filesystem::path& known_servers,
                                                                  const ui::Settings& settings,
                                                                  const net::HostAndPort& server,
                                                                  const net::PublicKey& key, bool approved,
                                                                  ui::Notices& notices);

}  // namespace farplane::app
