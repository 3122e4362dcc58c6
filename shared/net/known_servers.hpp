#pragma once

#include <filesystem>

#include "shared/net/address.hpp"
#include "shared/net/keys.hpp"

namespace farplane {

// A client's file of the key that each server had when last trusted. Both calls read it afresh, so that two copies of
// the game can share it, and throw BadInput if it is damaged.

enum class ServerKey { first_seen, same, changed };

[[nodiscard]] ServerKey check_server_key(const std::filesystem::path& file, const HostAndPort& server,
                                         const PublicKey& key);
void remember_server_key(const std::filesystem::path& file, const HostAndPort& server, const PublicKey& key);

}  // namespace farplane
