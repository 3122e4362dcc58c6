#include "shared/net/enet_server.hpp"

#include <algorithm>
#include <stdexcept>

#include "shared/net/enet_calls.hpp"
#include "shared/net/enet_datagram.hpp"

namespace farplane {
namespace {

// Clients send only a few short reliable messages.
constexpr std::size_t servers_waiting_bytes = std::size_t{32} * 1024;

}  // namespace

EnetServer::EnetServer(Address local, std::size_t max_peers) : EnetTransport(local, max_peers, servers_waiting_bytes) {
    enet_socket_set_option(host().socket, ENET_SOCKOPT_RCVBUF, wanted_socket_buffer_bytes);
    enet_socket_set_option(host().socket, ENET_SOCKOPT_SNDBUF, wanted_socket_buffer_bytes);
}

PeerId EnetServer::connect(Address /*server*/, Time /*now*/) { throw std::logic_error("a server does not connect"); }

void EnetServer::flush(Time now) {
    query_datagrams_ = 0;
    EnetTransport::flush(now);
}

int EnetServer::socket_buffer_bytes() const { return smaller_buffer_bytes(host().socket); }

bool EnetServer::screen(Address from, ByteView datagram, Time now) {
    if (!limit_.hears(from.host)) {
        count(Drop::address_limit);
        return false;
    }
    if (const auto enet = inspect_enet_datagram(datagram); enet && !enet->peer) {
        return screen_connect(from, enet->cookie, now);
    }
    if (const auto packet = decode_cookie_packet(datagram); packet && packet->kind == CookiePacket::Kind::request) {
        send_raw(from, encode(CookiePacket{CookiePacket::Kind::grant, packet->nonce, cookies_.issue(from, now)}));
    } else if (const auto request = decode_a2s_request(datagram)) {
        answer(from, *request, now);
    } else {
        count(Drop::malformed);
    }
    return false;
}

bool EnetServer::screen_connect(Address from, std::uint32_t cookie, Time now) {
    if (!cookies_.accepts(cookie, from, now)) {
        count(Drop::bad_cookie);
        return false;
    }
    std::size_t taken = 0;
    int from_this_host = 0;
    bool repeated = false;
    for (const ENetPeer& peer : std::span(host().peers, host().peerCount)) {
        if (peer.state == ENET_PEER_STATE_DISCONNECTED) continue;
        const Address address = from_enet(peer.address);
        ++taken;
        from_this_host += address.host == from.host;
        repeated = repeated || (address == from && peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT);
    }
    // One attempt at a time from each port: ENet is already repeating its answer to the first.
    if (repeated) return false;

    const bool crowding = from_this_host >= limit_.max_connections && !limit_.exempts(from.host);
    if (!crowding && taken < host().peerCount) return true;
    count(crowding ? Drop::address_limit : Drop::full);
    const auto refusal = crowding ? CookiePacket::Kind::address_limit : CookiePacket::Kind::full;
    send_raw(from, encode(CookiePacket{.kind = refusal, .cookie = cookie}));
    return false;
}

void EnetServer::answer(Address from, const A2sRequest& request, Time now) {
    if (!answerer_) return;
    if (!cookies_.accepts(request.challenge, from, now)) {
        send_raw(from, encode_a2s_challenge(cookies_.issue(from, now)));
    } else if (query_datagrams_ >= query_datagrams_per_step) {
        count(Drop::query_limit);
    } else {
        for (const Bytes& datagram : answerer_(request.query)) {
            send_raw(from, datagram);
            ++query_datagrams_;
        }
    }
}

bool AddressLimit::hears(Ipv4 client) const {
    // Loopback, RFC 1918, link-local, and the shared range that VPNs between friends use.
    static constexpr std::array<Cidr, 6> private_ranges{{{{0x7F000000}, 8},
                                                         {{0x0A000000}, 8},
                                                         {{0xAC100000}, 12},
                                                         {{0xC0A80000}, 16},
                                                         {{0xA9FE0000}, 16},
                                                         {{0x64400000}, 10}}};
    return !private_only || std::ranges::any_of(private_ranges, [&](Cidr range) { return range.contains(client); });
}

bool AddressLimit::exempts(Ipv4 client) const {
    return client.is_loopback() || std::ranges::any_of(trusted, [&](Cidr range) { return range.contains(client); });
}

}  // namespace farplane
