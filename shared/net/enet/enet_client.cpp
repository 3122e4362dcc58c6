#include "shared/net/enet/enet_client.hpp"

#include <algorithm>
#include <utility>

#include "shared/net/enet/cookie.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::net {
namespace {

constexpr PeerId only_peer{};
constexpr Duration request_interval = std::chrono::milliseconds(200);

// More than a whole content pack. Once the limit is reached, ENet refuses even the message that the rest wait for.
constexpr std::size_t clients_waiting_bytes = std::size_t{6} << 20;

}  // namespace

EnetClient::EnetClient(std::unique_ptr<DatagramSocket> socket, std::uint32_t seed, std::optional<Duration> read_budget)
    : EnetTransport(std::move(socket),
                    {.max_waiting_bytes = clients_waiting_bytes, .seed = seed, .read_budget = read_budget}) {}

PeerId EnetClient::connect(std::span<const Address> server, Time now) {
    host_of(only_peer).begin_connecting(now);
    progress_ = Progress::fetching_cookie;
    nonce_ = static_cast<std::uint32_t>(secure_random());
    candidates_.clear();
    for (Time start = now; const Address& address : server.first(std::min(server.size(), max_addresses))) {
        add_candidate({address}, start);
        start += head_start;
    }
    return only_peer;
}

void EnetClient::add_candidate(const Route& route, Time start) {
    if (candidates_.size() < max_candidates && find_candidate(route) == nullptr) {
        candidates_.push_back({route, start, start});
    }
}

const EnetClient::Candidate* EnetClient::find_candidate(const Route& route) const {
    const auto found = std::ranges::find_if(candidates_, [&](const Candidate& candidate) {
        return candidate.route.remote == route.remote && candidate.route.by_spare_port == route.by_spare_port;
    });
    return found == candidates_.end() ? nullptr : &*found;
}

std::optional<TransportEvent> EnetClient::poll(Time now) {
    const std::optional<TransportEvent> event = EnetTransport::poll(now);
    if (event) progress_ = Progress::idle;
    return event;
}

void EnetClient::flush(Time now) {
    if (progress_ == Progress::fetching_cookie) {
        for (Candidate& candidate : candidates_) {
            if (now < candidate.next_request) continue;
            candidate.next_request = now + request_interval;
            send_raw(candidate.route, encode(CookiePacket{.kind = CookiePacket::Kind::request, .nonce = nonce_}), now);
        }
    }
    EnetTransport::flush(now);
}

void EnetClient::drop(PeerId peer) {
    progress_ = Progress::idle;
    EnetTransport::drop(peer);
}

void EnetClient::screen(const Datagram& datagram, Time now) {
    using Kind = CookiePacket::Kind;
    const std::optional<CookiePacket> packet = decode_cookie_packet(datagram.bytes);
    const Candidate* sender = find_candidate(datagram.route);
    EnetHost& host = host_of(only_peer);

    if (!packet || sender == nullptr) {
        count(Drop::malformed);
    } else if (progress_ == Progress::fetching_cookie && packet->kind == Kind::grant && packet->nonce == nonce_) {
        progress_ = Progress::presenting_cookie;
        cookie_ = packet->cookie;
        host.connect(sender->route, cookie_, std::max(now - sender->first_request, Duration{}));
    } else if (progress_ == Progress::presenting_cookie && packet->cookie == cookie_) {
        if (packet->kind == Kind::full) host.end(only_peer, DisconnectCause::full);
        if (packet->kind == Kind::address_limit) host.end(only_peer, DisconnectCause::address_limit);
    }
}

}  // namespace farplane::net
