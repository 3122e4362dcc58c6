#include "shared/directory/listed_addresses.hpp"

#include <algorithm>

#include "shared/net/sockets/host_lookup.hpp"

namespace farplane::directory {
namespace {

bool is_unicast(const net::IpAddress& host) {
    constexpr std::uint8_t first_ipv4_multicast = 224;
    constexpr std::uint8_t ipv6_multicast = 0xFF;
    if (!host.is_ipv4()) return host != net::any_host && host.bytes.front() != ipv6_multicast;
    const std::uint8_t first_number = host.bytes[net::IpAddress::ipv4_offset];
    return first_number != 0 && first_number < first_ipv4_multicast;
}

}  // namespace

// The host is the one that serves the listing: a URL may name any other for its datagrams.
bool is_private_directory(const DirectoryUrl& url) {
    const std::vector<net::IpAddress> hosts = net::look_up_host(parse_directory_url(url.base).udp.host);
    return !hosts.empty() && std::ranges::all_of(hosts, &net::IpAddress::is_private);
}

std::vector<net::Address> believable_addresses(std::vector<net::Address> addresses, bool directory_is_private) {
    std::erase_if(addresses, [&](const net::Address& address) {
        return address.port == 0 || !is_unicast(address.host) || (address.host.is_private() && !directory_is_private);
    });
    return addresses;
}

}  // namespace farplane::directory
