#include "shared/net/enet/cookie.hpp"

#include <algorithm>
#include <cstring>

#include "shared/net/security/keys.hpp"
#include "shared/net/security/sodium_calls.hpp"

namespace farplane::net {
namespace {

constexpr Duration cookie_period = std::chrono::seconds(10);

}  // namespace

CookieJar::CookieJar() : secret_{secure_random(), secure_random()} {}

std::uint32_t CookieJar::issue(const Address& address, Time now) const {
    static_assert(sizeof secret_ == crypto_shorthash_KEYBYTES);
    const auto period = static_cast<std::uint32_t>(now.time_since_epoch() / cookie_period);
    std::array<std::uint32_t, 7> input{address.host.zone, address.port, period};
    std::memcpy(&input[3], address.host.bytes.data(), address.host.bytes.size());
    std::uint64_t hash = 0;
    crypto_shorthash(reinterpret_cast<unsigned char*>(&hash), data_of(std::as_bytes(std::span(input))), sizeof input,
                     data_of(std::as_bytes(std::span(secret_))));
    return std::clamp(static_cast<std::uint32_t>(hash), 1U, 0xFFFFFFFEU);
}

bool CookieJar::accepts(std::uint32_t cookie, const Address& address, Time now) const {
    return cookie == issue(address, now) || cookie == issue(address, now - cookie_period);
}

Bytes encode(const CookiePacket& packet) {
    const auto kind = static_cast<std::uint8_t>(packet.kind);
    return WireWriter().u32(connectionless_mark).u8(kind).u32(packet.nonce).u32(packet.cookie).bytes();
}

std::optional<CookiePacket> decode_cookie_packet(ByteView datagram) {
    using enum CookiePacket::Kind;
    WireReader reader(datagram);
    if (reader.u32() != connectionless_mark) return std::nullopt;
    const CookiePacket packet{static_cast<CookiePacket::Kind>(reader.u8()), reader.u32(), reader.u32()};
    const bool known =
        packet.kind == request || packet.kind == grant || packet.kind == full || packet.kind == address_limit;
    return known && reader.ok() && reader.rest().empty() ? std::optional(packet) : std::nullopt;
}

}  // namespace farplane::net
