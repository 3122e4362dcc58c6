#pragma once

#include <optional>
#include <string_view>

#include "shared/net/address.hpp"

// The addresses that servers and games are given from outside: a directory's own, and those that it names.
namespace farplane::directory {

// Where a directory takes datagrams. Nothing for a bad URL, which is to be treated like a directory that is down.
[[nodiscard]] std::optional<net::HostAndPort> udp_name_of(std::string_view url);

// Whether to send anything to an address that a directory has named. It must be one host's, and no nearer than the
// directory itself: so a directory that lies can reach neither into a private network nor into this machine.
[[nodiscard]] bool may_send_to(const net::Address& named, const net::IpAddress& directory);

}  // namespace farplane::directory
