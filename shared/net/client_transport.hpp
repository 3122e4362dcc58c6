#pragma once

#include <memory>

#include "shared/net/link_model.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// A UDP transport that can connect to `server`, to be wrapped in a SecureTransport. It has one socket, and on any but a
// perfect link a second, for the relay that impairs it. Throws Failure if the system has no more.
[[nodiscard]] std::unique_ptr<Transport> open_client_transport(Address server, const LinkConditions& link = {},
                                                               std::uint64_t seed = 0);

}  // namespace farplane
