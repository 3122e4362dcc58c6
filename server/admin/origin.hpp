#pragma once

#include <variant>

#include "server/match/match_observer.hpp"
#include "shared/net/enet/enet_server.hpp"

namespace farplane::admin {

// What counts as one person in votes and reports. Keys are free, so that is an address, unless the host trusts it.
using Origin = std::variant<net::Cidr, net::PublicKey>;

[[nodiscard]] inline Origin origin_of(const match::ClientInfo& person, const net::AddressLimit& limit) {
    return limit.exempts(person.address.host) ? Origin(person.key) : Origin(net::client_range(person.address.host));
}

}  // namespace farplane::admin
