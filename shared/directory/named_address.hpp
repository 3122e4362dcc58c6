#pragma once

#include "shared/net/address.hpp"

namespace farplane::directory {

// Whether to send anything to an address that a directory has named. It must be one host's, and no nearer than the
// directory itself: so a directory that lies can reach neither into a private network nor into this machine.
[[nodiscard]] bool may_send_to(const net::Address& named, const net::IpAddress& directory);

}  // namespace farplane::directory
