#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farplane::net {

inline constexpr std::uint16_t default_game_port = 32000;

// An IPv6 address, or an IPv4 one in its mapped form, ::ffff:a.b.c.d. So an IPv4 host has one value, whichever kind of
// socket it was heard on.
struct IpAddress {
    static constexpr std::size_t ipv4_offset = 12;  // where an IPv4 address starts in `bytes`

    std::array<std::uint8_t, 16> bytes{};
    std::uint32_t zone = 0;  // the index of the interface, for a link-local or multicast IPv6 address

    // 1.2.3.4 is 0x01020304.
    [[nodiscard]] static constexpr IpAddress ipv4(std::uint32_t bits) {
        const auto byte = [bits](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, byte(24), byte(16), byte(8), byte(0)}};
    }

    // The eight groups, as they are written.
    [[nodiscard]] static constexpr IpAddress ipv6(const std::array<std::uint16_t, 8>& groups) {
        IpAddress address;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            address.bytes[2 * i] = static_cast<std::uint8_t>(groups[i] >> 8);
            address.bytes[2 * i + 1] = static_cast<std::uint8_t>(groups[i]);
        }
        return address;
    }

    [[nodiscard]] bool is_ipv4() const;
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] bool is_link_local() const;  // of IPv6

    // Not reachable from the internet: loopback, link-local, or a range that is kept for private networks.
    [[nodiscard]] bool is_private() const;

    friend constexpr auto operator<=>(const IpAddress&, const IpAddress&) = default;
};

// To listen on `any_host`, which is ::, is to listen on every address of both families that the machine has.
inline constexpr IpAddress any_host{};
inline constexpr IpAddress any_ipv4_host = IpAddress::ipv4(0);
inline constexpr IpAddress loopback_host = IpAddress::ipv4(0x7F000001);
inline constexpr IpAddress ipv6_loopback_host = IpAddress::ipv6({0, 0, 0, 0, 0, 0, 0, 1});

struct Address {
    IpAddress host;
    std::uint16_t port = 0;

    friend constexpr auto operator<=>(const Address&, const Address&) = default;
};

// The hosts that share their first `prefix` bits with `base`, whose other bits are zero. The bits are counted over all
// 128, so 10.0.0.0/8 has a prefix of 104. An IPv6 range holds no IPv4 host, even if it is ::/0.
struct Cidr {
    IpAddress base;
    int prefix = 128;

    [[nodiscard]] static Cidr around(const IpAddress& host, int prefix);
    [[nodiscard]] bool contains(const IpAddress& host) const;

    // The number after the slash.
    [[nodiscard]] int written_prefix() const;

    friend constexpr auto operator<=>(const Cidr&, const Cidr&) = default;
};

// The addresses that count as one for bans, votes, lockouts and limits. For IPv4 that is the address alone, also when
// it has come through a NAT64 translator. For IPv6 it is the /64, in which one customer can choose any address; but a
// link-local address stands alone, since everyone on every link shares that /64.
[[nodiscard]] Cidr client_range(const IpAddress& host);

// The range, widened if it is only a part of one client_range.
[[nodiscard]] Cidr whole_clients(const Cidr& range);

// A server as a person names it.
struct HostAndPort {
    std::string host;  // A name in lower case, or an address without brackets.
    std::uint16_t port = default_game_port;

    friend bool operator==(const HostAndPort&, const HostAndPort&) = default;
};

// With a port, an IPv6 address goes in brackets. A range of one host has no prefix.
[[nodiscard]] std::string to_string(const IpAddress& host);
[[nodiscard]] std::string to_string(const Address& address);
[[nodiscard]] std::string to_string(const Cidr& range);
[[nodiscard]] std::string to_string(const HostAndPort& name);

// Four decimal numbers, or IPv6 with or without brackets and a %zone.
[[nodiscard]] std::optional<IpAddress> parse_ip_address(std::string_view text);

// "10.0.0.0/8", "2001:db8::/32" or one address. Bits past the prefix are cleared. Throws BadInput.
[[nodiscard]] Cidr parse_cidr(std::string_view text);

// HOST, HOST:PORT, IPV6 or [IPV6]:PORT, without a look-up. Throws BadInput.
[[nodiscard]] HostAndPort parse_host_and_port(std::string_view text);

// Every address of the name, in the order to try them: the system's choice first, and then each family in turn. Blocks
// while DNS answers, unless the host is an address. Throws Failure if there is none.
[[nodiscard]] std::vector<Address> resolve(const HostAndPort& name);

// Puts the families in turn, starting with the first address's, and otherwise keeps the order.
[[nodiscard]] std::vector<IpAddress> interleave_families(const std::vector<IpAddress>& hosts);

}  // namespace farplane::net
