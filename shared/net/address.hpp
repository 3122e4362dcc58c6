#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace farplane {

inline constexpr std::uint16_t default_game_port = 32000;

struct Ipv4 {
    std::uint32_t bits = 0;  // 1.2.3.4 is 0x01020304.

    [[nodiscard]] constexpr bool is_loopback() const { return bits >> 24 == 127; }
    friend constexpr auto operator<=>(Ipv4, Ipv4) = default;
};

inline constexpr Ipv4 any_host{0};
inline constexpr Ipv4 loopback_host{0x7F000001};

struct Address {
    Ipv4 host;
    std::uint16_t port = 0;

    friend constexpr auto operator<=>(Address, Address) = default;
};

// The hosts that share their first `prefix` bits with `base`, whose other bits are zero.
struct Cidr {
    Ipv4 base;
    int prefix = 32;

    [[nodiscard]] bool contains(Ipv4 host) const;
    friend constexpr auto operator<=>(Cidr, Cidr) = default;
};

// A server as a person names it.
struct HostAndPort {
    std::string host;  // In lower case.
    std::uint16_t port = default_game_port;

    friend bool operator==(const HostAndPort&, const HostAndPort&) = default;
};

[[nodiscard]] std::string to_string(Ipv4 host);
[[nodiscard]] std::string to_string(Address address);
[[nodiscard]] std::string to_string(Cidr range);  // A single host has no "/32".
[[nodiscard]] std::string to_string(const HostAndPort& name);

// Four decimal numbers, or nothing.
[[nodiscard]] std::optional<Ipv4> parse_ipv4(std::string_view text);

// "10.0.0.0/8" or one address. Throws BadInput.
[[nodiscard]] Cidr parse_cidr(std::string_view text);

// HOST[:PORT], without a look-up. Throws BadInput.
[[nodiscard]] HostAndPort parse_host_and_port(std::string_view text);

// Blocks while DNS answers, unless the host is a number. Throws Failure if the host is unknown.
[[nodiscard]] Address resolve(const HostAndPort& name);

}  // namespace farplane
