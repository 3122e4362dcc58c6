#pragma once

#include <optional>

#include "client/app/user_files.hpp"
#include "client/ui/notices.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/system/file_lock.hpp"

namespace farplane::app {

// A key file that is damaged or cannot be written never stops a game. Both functions then warn, leave the file as it
// is, and return a key that lasts for this match.

struct ClaimedIdentity {
    net::KeyPair keys;
    std::optional<FileLock> lock;
};

// The first of the player's keys that no other running copy of the game holds. A server takes a second connection with
// one key for the same player coming back, so two copies need two keys. After a crash the same key is free again.
[[nodiscard]] ClaimedIdentity claim_identity(const UserFiles& files, ui::Notices& notices);

// The key of a hosted game. It is kept, so that friends who come back are not warned that it has changed.
[[nodiscard]] net::KeyPair load_hosting_key(const UserFiles& files, ui::Notices& notices);

}  // namespace farplane::app
