#pragma once

#include <array>
#include <optional>

#include "shared/net/transport.hpp"

namespace farplane::net {

// What may be handed to ENet, which trusts its peers more than a public server can.
struct EnetDatagram {
    std::optional<std::size_t> slot;  // In the receiver's host, or nothing for a request to connect.
    std::uint32_t cookie = 0;         // Of a request to connect.

    // If it acknowledges anything, when the last such thing was sent: the low bits of the receiver's ENet clock.
    std::optional<std::uint16_t> acknowledged_time;

    ByteView lone_state_message;  // Empty unless that is all that it holds.
};

// Nothing unless it is whole, and holds only commands that Farplane's own transport would send.
[[nodiscard]] std::optional<EnetDatagram> inspect_enet_datagram(ByteView datagram);

// What ENet would put before a state message that has a datagram to itself. `peer` has the slot and the session's bits.
inline constexpr std::size_t lone_state_header_bytes = 10;
[[nodiscard]] std::array<std::byte, lone_state_header_bytes> lone_state_header(std::uint16_t peer, std::uint16_t group,
                                                                               std::size_t message_bytes);

// Of a datagram that ENet has made: whether it holds anything reliable.
[[nodiscard]] bool asks_for_acknowledgement(ByteView datagram);

}  // namespace farplane::net
