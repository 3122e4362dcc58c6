#pragma once

#include <vector>

#include "shared/directory/directory_url.hpp"

// Which of the addresses in a directory's list may be sent anything.
namespace farplane::directory {

// Whether the directory is on this machine or on a private network. Blocks while DNS answers.
[[nodiscard]] bool is_private_directory(const DirectoryUrl& url);

// Without the addresses that no server has, such as those of broadcasts. Private ones go too unless the directory is
// private itself, so that one on the internet cannot aim the game at the player's own network.
[[nodiscard]] std::vector<net::Address> believable_addresses(std::vector<net::Address> addresses,
                                                             bool directory_is_private);

}  // namespace farplane::directory
