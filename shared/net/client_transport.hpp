#pragma once

#include <memory>
#include <span>

#include "shared/net/emulation/link_model.hpp"
#include "shared/net/transport.hpp"

namespace farplane::net {

// A transport on one UDP socket that can reach these addresses, to be wrapped in a SecureTransport. `seed` decides what
// the link does to each datagram. Throws Failure if the system has no more sockets.
[[nodiscard]] std::unique_ptr<Transport> open_client_transport(std::span<const Address> server,
                                                               const LinkConditions& link = {}, std::uint64_t seed = 0);

}  // namespace farplane::net
