#pragma once

#include <array>
#include <optional>

#include "shared/net/transport.hpp"

namespace farplane::net {

// Starts every datagram that is not ENet's: those below, and A2S.
inline constexpr std::uint32_t connectionless_mark = 0xFFFFFFFF;

// Proves, with no state for each client, that an address can receive. A cookie is good for 10 to 20 seconds.
class CookieJar {
public:
    CookieJar();

    // Never 0 or all ones, which A2S clients take for "none".
    [[nodiscard]] std::uint32_t issue(const Address& address, Time now) const;
    [[nodiscard]] bool accepts(std::uint32_t cookie, const Address& address, Time now) const;

private:
    std::array<std::uint64_t, 2> secret_;
};

// All are the same size, so that a forged request gains nothing.
struct CookiePacket {
    enum class Kind : std::uint8_t { request = 'c', grant = 'g', full = 'f', address_limit = 'l' };

    Kind kind{};
    std::uint32_t nonce = 0;   // The client's, in a request and its grant.
    std::uint32_t cookie = 0;  // In a grant, and in the refusal of a connect that bore it.
};

[[nodiscard]] Bytes encode(const CookiePacket& packet);
[[nodiscard]] std::optional<CookiePacket> decode_cookie_packet(ByteView datagram);

}  // namespace farplane::net
