#pragma once

#include <cstdint>
#include <string_view>

namespace farplane::protocol {

// Raised with every release that changes a message, the content pack or step_ship.
// tests/shared/protocol/pinned_bytes_test.cpp fails when the bytes change.
inline constexpr std::uint16_t protocol_version = 2;

// Why a server turned a client away or sent it off. The numbers are the same in every version.
enum class Refusal : std::uint8_t {
    version,
    full,
    spectators_full,
    password_needed,
    wrong_password,
    locked_out,
    not_admitted,  // banned, not on the allow-list, or the server is draining
    kicked,
    abuse,
    replaced,  // the same player connected again
    shutdown,
    restart,  // the server stops after a drain, as it does for an upgrade, and may be back soon
    busy,     // the server is short of CPU, and takes nobody new until it has recovered
    last = busy,
};

// A word for logs and metrics.
[[nodiscard]] std::string_view name_of(Refusal refusal);

}  // namespace farplane::protocol
