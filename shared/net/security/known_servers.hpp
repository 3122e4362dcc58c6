#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::net {

// A client's file of the key that each server had when it was last trusted: one "HOST:PORT KEY" a line. Both calls read
// it afresh, so that several copies of the game can share it.

enum class ServerKey : std::uint8_t {
    same,
    changed,
    first_seen,
    unverifiable,  // the file has no key for the server, but is damaged or unreadable, so it may once have had one
};

struct ServerKeyCheck {
    ServerKey verdict{};
    std::string problem;  // about the file or its first damaged line, whatever the verdict
};

[[nodiscard]] ServerKeyCheck check_server_key(const std::filesystem::path& file, const HostAndPort& server,
                                              const PublicKey& key);

// Replaces the server's own line and keeps every other as it is, damaged or not. Throws BadInput if the file cannot be
// read and Failure if it cannot be written. Either way it is unchanged.
void remember_server_key(const std::filesystem::path& file, const HostAndPort& server, const PublicKey& key);

}  // namespace farplane::net
