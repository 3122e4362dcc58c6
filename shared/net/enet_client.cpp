#include "shared/net/enet_client.hpp"

#include "shared/net/cookie.hpp"
#include "shared/net/enet_calls.hpp"
#include "shared/net/keys.hpp"

namespace farplane {
namespace {

constexpr PeerId only_peer{};
constexpr Duration request_interval = std::chrono::milliseconds(200);

// More than a whole content pack. Once the limit is reached, ENet refuses even the message that the rest wait for.
constexpr std::size_t clients_waiting_bytes = std::size_t{6} << 20;

}  // namespace

EnetClient::EnetClient(Ipv4 local) : EnetTransport({local, 0}, 1, clients_waiting_bytes) {}

PeerId EnetClient::connect(Address server, Time now) {
    begin_connecting(only_peer, now);
    stage_ = Stage::fetching_cookie;
    server_ = server;
    nonce_ = static_cast<std::uint32_t>(secure_random());
    next_request_ = now;
    return only_peer;
}

std::optional<TransportEvent> EnetClient::poll(Time now) {
    const auto event = EnetTransport::poll(now);
    if (event) stage_ = Stage::idle;
    return event;
}

void EnetClient::flush(Time now) {
    if (stage_ == Stage::fetching_cookie && now >= next_request_) {
        next_request_ = now + request_interval;
        send_raw(server_, encode(CookiePacket{.kind = CookiePacket::Kind::request, .nonce = nonce_}));
    }
    EnetTransport::flush(now);
}

void EnetClient::drop(PeerId peer) {
    stage_ = Stage::idle;
    EnetTransport::drop(peer);
}

bool EnetClient::screen(Address from, ByteView datagram, Time /*now*/) {
    using Kind = CookiePacket::Kind;
    const auto packet = decode_cookie_packet(datagram);
    const bool granted =
        packet && stage_ == Stage::fetching_cookie && packet->kind == Kind::grant && packet->nonce == nonce_;
    // A machine with several addresses answers from the one that its routes pick. The nonce shows that it was asked.
    if (granted && from.port == server_.port) server_ = from;
    if (from != server_ || !packet) {
        count(Drop::malformed);
    } else if (granted) {
        stage_ = Stage::presenting_cookie;
        cookie_ = packet->cookie;
        const ENetAddress address = to_enet(server_);
        enet_host_connect(&host(), &address, channel_count, cookie_);
    } else if (stage_ == Stage::presenting_cookie && packet->cookie == cookie_) {
        if (packet->kind == Kind::full) end(only_peer, DisconnectCause::full);
        if (packet->kind == Kind::address_limit) end(only_peer, DisconnectCause::address_limit);
    }
    return false;
}

}  // namespace farplane
