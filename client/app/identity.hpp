#pragma once

#include "client/app/user_files.hpp"
#include "client/platform/file_lock.hpp"
#include "shared/net/keys.hpp"

namespace farplane {

struct ClaimedIdentity {
    KeyPair keys;
    FileLock lock;
};

// The first of the player's keys that no other running copy of the game holds. A server takes a second connection with
// one key for the same player coming back, so two copies need two keys; and after a crash the same one is free again.
[[nodiscard]] ClaimedIdentity claim_identity(const UserFiles& files);

}  // namespace farplane
