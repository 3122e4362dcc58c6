#include "shared/directory/named_address.hpp"

#include <algorithm>
#include <array>

#include "shared/directory/directory_url.hpp"
#include "shared/system/error.hpp"

namespace farplane::directory {
namespace {

constexpr net::Cidr ipv4_block(std::uint32_t bits, int prefix) {
    return {net::IpAddress::ipv4(bits), 8 * static_cast<int>(net::IpAddress::ipv4_offset) + prefix};
}

constexpr std::array never_named{
    ipv4_block(0x00000000, 8),                      // "this network"
    ipv4_block(0xA9FE0000, 16),                     // link-local
    ipv4_block(0xE0000000, 3),                      // multicast, reserved and broadcast
    net::Cidr{net::any_host, 128},                  // unspecified
    net::Cidr{net::IpAddress::ipv6({0xFE80}), 10},  // link-local
    net::Cidr{net::IpAddress::ipv6({0xFF00}), 8},   // multicast
};

}  // namespace

std::optional<net::HostAndPort> udp_name_of(std::string_view url) {
    try {
        return parse_directory_url(url).udp;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

bool may_send_to(const net::Address& named, const net::IpAddress& directory) {
    const auto holds_it = [&](const net::Cidr& block) { return block.contains(named.host); };
    if (named.port == 0 || std::ranges::any_of(never_named, holds_it)) return false;
    if (named.host.is_loopback()) return directory.is_loopback();
    return !named.host.is_private() || directory.is_private();
}

}  // namespace farplane::directory
