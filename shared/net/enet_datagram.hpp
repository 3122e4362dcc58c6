#pragma once

#include <optional>

#include "shared/net/transport.hpp"

namespace farplane {

// What may be handed to ENet, which trusts its peers more than a public server can.
struct EnetDatagram {
    std::optional<PeerId> peer;  // The receiver's slot, or nothing for a request to connect.
    std::uint32_t cookie = 0;    // Of a request to connect.
};

// Nothing unless it is whole, and holds only commands that Farplane's own transport would send.
[[nodiscard]] std::optional<EnetDatagram> inspect_enet_datagram(ByteView datagram);

}  // namespace farplane
