#include "shared/directory/introduced_client.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "shared/directory/named_address.hpp"
#include "shared/net/client_transport.hpp"
#include "shared/net/emulation/impaired_socket.hpp"
#include "shared/net/sockets/twin_socket.hpp"
#include "shared/net/sockets/udp_socket.hpp"

namespace farplane::directory {
namespace {

net::Route spare_route_to(const net::Address& address) { return {.remote = address, .by_spare_port = true}; }

}  // namespace

IntroducedClient::IntroducedClient(std::unique_ptr<net::DatagramSocket> twin_socket, net::HostAndPort directory,
                                   const net::PublicKey& server, std::optional<Duration> read_budget)
    : EnetClient(std::move(twin_socket), static_cast<std::uint32_t>(net::secure_random()), read_budget),
      directory_(std::move(directory)),
      server_(server) {}

net::PeerId IntroducedClient::connect(std::span<const net::Address> server, Time now) {
    introducers_.clear();
    has_looked_up_ = false;
    next_request_ = now + direct_head_start;
    return EnetClient::connect(server, now);
}

std::optional<net::TransportEvent> IntroducedClient::poll(Time now) {
    std::optional<net::TransportEvent> event = EnetClient::poll(now);
    if (event && event->cause == net::DisconnectCause::unreachable) event->cause = why_unreachable();
    return event;
}

void IntroducedClient::flush(Time now) {
    if (is_racing() && now >= next_request_) ask_directory(now);
    EnetClient::flush(now);
}

void IntroducedClient::ask_directory(Time now) {
    if (!has_looked_up_) {
        lookup_.start(directory_);
        std::optional<std::vector<net::Address>> addresses = lookup_.take();
        if (!addresses) return;
        has_looked_up_ = true;
        addresses->resize(std::min(addresses->size(), max_directory_addresses));
        for (const net::Address& address : *addresses) introducers_.push_back({address, net::secure_random()});
    }
    next_request_ = now + ask_interval;
    for (const Introducer& introducer : introducers_) ask(introducer, now);
}

void IntroducedClient::ask(const Introducer& introducer, Time now) {
    Packet packet{introducer.nonce, Hello{}};
    if (introducer.cookie) {
        packet.message = Introduce{
            .cookie = *introducer.cookie, .server = server_, .attempt = nonce(), .knocking = introducer.has_introduced};
    }
    send_raw(spare_route_to(introducer.address), encode(std::move(packet)), now);
}

void IntroducedClient::screen(const net::Datagram& datagram, Time now) {
    const std::optional<Packet> packet = decode_packet(datagram.bytes);
    if (!packet) return EnetClient::screen(datagram, now);
    if (!is_racing() || !datagram.route.by_spare_port) return;

    const net::Address& from = datagram.route.remote;
    const auto introducer = std::ranges::find(introducers_, from, &Introducer::address);
    if (introducer != introducers_.end() && packet->nonce == introducer->nonce) {
        hear(*introducer, packet->message, now);
    } else if (std::holds_alternative<Punch>(packet->message) && packet->nonce == nonce()) {
        // The server's NAT may have given the punch another port than the directory saw.
        const auto vouches = [&](const Introducer& other) { return may_send_to(from, other.address.host); };
        if (std::ranges::any_of(introducers_, vouches)) add_candidate(spare_route_to(from), now);
    }
}

void IntroducedClient::hear(Introducer& introducer, const Message& message, Time now) {
    if (const auto* challenge = std::get_if<Challenge>(&message); challenge && !introducer.cookie) {
        introducer.cookie = challenge->cookie;
        ask(introducer, now);
    } else if (const auto* introduced = std::get_if<Introduced>(&message); introduced && !introducer.has_introduced) {
        if (!may_send_to(introduced->server, introducer.address.host)) return;
        introducer.has_introduced = true;
        add_candidate(spare_route_to(introduced->server), now);
    } else if (const auto* refused = std::get_if<Refused>(&message)) {
        introducer.knows_server = refused->why != Refusal::unknown_server;
    }
}

net::DisconnectCause IntroducedClient::why_unreachable() const {
    if (std::ranges::any_of(introducers_, &Introducer::has_introduced)) return net::DisconnectCause::no_way_through;
    if (!std::ranges::all_of(introducers_, &Introducer::knows_server)) return net::DisconnectCause::not_registered;
    return net::DisconnectCause::unreachable;
}

std::unique_ptr<net::Transport> open_transport(const net::Invitation& invitation,
                                               std::span<const net::Address> addresses, const net::LinkConditions& link,
                                               std::uint64_t seed) {
    const std::optional<net::HostAndPort> directory = udp_name_of(invitation.directory);
    if (!directory || !invitation.key) return net::open_client_transport(addresses, link, seed);

    std::unique_ptr<net::DatagramSocket> socket =
        std::make_unique<net::TwinSocket>(std::make_unique<net::UdpSocket>(net::client_address_for(addresses)),
                                          std::make_unique<net::UdpSocket>(net::Address{net::any_host, 0}));
    if (link != net::LinkConditions{}) socket = std::make_unique<net::ImpairedSocket>(std::move(socket), link, seed);
    return std::make_unique<IntroducedClient>(std::move(socket), *directory, *invitation.key, net::udp_read_budget);
}

}  // namespace farplane::directory
