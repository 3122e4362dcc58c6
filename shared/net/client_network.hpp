#pragma once

#include "shared/net/address.hpp"

namespace farplane::net {

// The IPv4 /24 or IPv6 /48 around a host. One customer may be given all of it, which in IPv6 is 65,536 client ranges,
// so a limit for each client_range needs a wider one for this.
[[nodiscard]] inline Cidr client_network(const IpAddress& host) {
    constexpr int ipv4_prefix = 96 + 24;  // counted over all 128 bits, as in Cidr
    constexpr int ipv6_prefix = 48;
    const IpAddress client = client_range(host).base;
    return Cidr::around(client, client.is_ipv4() ? ipv4_prefix : ipv6_prefix);
}

}  // namespace farplane::net
