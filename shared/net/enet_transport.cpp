#include "shared/net/enet_transport.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "shared/net/enet_calls.hpp"
#include "shared/net/enet_datagram.hpp"
#include "shared/net/udp_socket.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr int datagrams_per_service = 256;  // ENet's own limit.
constexpr enet_uint32 goodbye = 1;          // A timeout carries 0.
constexpr Duration watch_interval = 100ms;
constexpr enet_uint32 least_backoff_limit_ms = 300;
constexpr enet_uint32 least_ping_interval_ms = 750;

constexpr enet_uint32 milliseconds(Duration duration) { return static_cast<enet_uint32>(duration / 1ms); }

void set_timeout(ENetPeer& peer, Duration timeout) {
    enet_peer_timeout(&peer, 0, milliseconds(timeout), milliseconds(timeout));
}

void count_acknowledged(ENetPacket* packet) { *static_cast<std::size_t*>(packet->userData) -= packet->dataLength; }

// ENet doubles its wait after each loss, so four in a row on a slow link would stall a channel for ten seconds.
void limit_backoff(ENetPeer& peer) {
    const enet_uint32 limit = std::max(least_backoff_limit_ms, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
    ENetList& sent = peer.sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(&sent); node != enet_list_end(&sent); node = enet_list_next(node)) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        if (command.roundTripTimeout <= limit) continue;
        command.roundTripTimeout = limit;
        peer.nextTimeout = peer.host->serviceTime;
    }
}

}  // namespace

// One call into ENet. Its intercept hook is given only the event, which leads here.
struct EnetTransport::Visit {
    ENetEvent event;
    EnetTransport* transport;
    Time now;
    int datagrams;
};

void EnetTransport::Destroy::operator()(ENetHost* host) const { enet_host_destroy(host); }
void EnetTransport::Destroy::operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }

EnetTransport::EnetTransport(Address local, std::size_t max_peers, std::size_t max_waiting_bytes) : slots_(max_peers) {
    start_enet();
    const ENetAddress address = to_enet(local);
    host_.reset(enet_host_create(&address, max_peers, channel_count, 0, 0));
    if (!host_) throw_cannot_bind("the game's UDP port", local);

    host_->mtu = max_datagram_bytes;
    for (ENetPeer& peer : std::span(host_->peers, max_peers)) peer.mtu = max_datagram_bytes;
    host_->maximumPacketSize = max_sealed_bytes(Channel::control);
    host_->maximumWaitingData = max_waiting_bytes;
    host_->intercept = [](ENetHost* host, ENetEvent* event) {
        static_assert(std::is_standard_layout_v<Visit>);
        auto& visit = *reinterpret_cast<Visit*>(event);
        ++visit.datagrams;
        const ByteView datagram = std::as_bytes(std::span(host->receivedData, host->receivedDataLength));
        return visit.transport->admit(from_enet(host->receivedAddress), datagram, visit.now) ? 0 : 1;
    };
}

std::optional<TransportEvent> EnetTransport::poll(Time now) {
    borrowed_.reset();
    while (endings_.empty()) {
        Visit visit{.transport = this, .now = now};
        if (enet_host_check_events(host_.get(), &visit.event) <= 0) {
            if (!may_read_on()) {
                drained_ = read_once_ = false;
                read_until_.reset();
                return std::nullopt;
            }
            service(visit);
        }
        if (const auto event = translate(visit.event, now)) return event;
    }
    const TransportEvent ending = endings_.back();
    endings_.pop_back();
    return ending;
}

void EnetTransport::send(PeerId peer, Channel channel, ByteView message) {
    require_sendable(channel, message);
    Slot& slot = slots_[index_of(peer)];
    if (slot.state != State::connected) return;
    const bool reliable = channel != Channel::state;
    if (reliable && slot.unacknowledged_bytes + message.size() > max_backlog_bytes) {
        count(Drop::backlog);
        end(peer, DisconnectCause::backlog);
        return;
    }

    const enet_uint32 flags = reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket* packet = enet_packet_create(message.data(), message.size(), flags);
    if (!packet) throw std::bad_alloc();
    if (reliable) {
        slot.unacknowledged_bytes += message.size();
        packet->userData = &slot.unacknowledged_bytes;
        packet->freeCallback = count_acknowledged;
    }
    if (enet_peer_send(&host_->peers[index_of(peer)], static_cast<enet_uint8>(channel), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void EnetTransport::flush(Time now) {
    watch_peers(now);
    // ENet stops at the first peer that the system refuses to send to, as when its route has gone.
    for (std::size_t attempt = 0; attempt < slots_.size(); ++attempt) {
        forget_socket_outcome();
        enet_host_flush(host_.get());
        if (last_socket_outcome() != SocketOutcome::failed) break;
    }
    counters_.sent.add(std::exchange(host_->totalSentData, 0), std::exchange(host_->totalSentPackets, 0));
}

void EnetTransport::disconnect(PeerId peer) {
    forget_ending(peer);
    Slot& slot = slots_[index_of(peer)];
    if (slot.state == State::connecting) drop(peer);
    if (slot.state != State::connected) return;
    slot.state = State::closing;
    enet_peer_disconnect_later(&host_->peers[index_of(peer)], goodbye);
}

bool EnetTransport::closing() const { return std::ranges::count(slots_, State::closing, &Slot::state) > 0; }

void EnetTransport::drop(PeerId peer) {
    forget_ending(peer);
    if (std::exchange(slots_[index_of(peer)].state, State::vacant) == State::vacant) return;
    enet_peer_disconnect_now(&host_->peers[index_of(peer)], goodbye);
}

PeerFacts EnetTransport::facts(PeerId peer) const {
    const ENetPeer& enet_peer = host_->peers[index_of(peer)];
    return {from_enet(enet_peer.address), enet_peer.roundTripTime * 1ms, slots_[index_of(peer)].unacknowledged_bytes};
}

Address EnetTransport::address() const { return bound_address(host_->socket); }

void EnetTransport::send_raw(Address to, ByteView datagram) {
    send_datagram(host_->socket, to, datagram);
    counters_.sent.add(datagram.size());
    forget_socket_outcome();
}

void EnetTransport::begin_connecting(PeerId peer, Time now) {
    drop(peer);
    slots_[index_of(peer)] = {.state = State::connecting, .last_heard = now};
}

void EnetTransport::end(PeerId peer, DisconnectCause cause) {
    const bool known_to_caller = slots_[index_of(peer)].state != State::closing;
    drop(peer);
    if (known_to_caller) endings_.push_back(TransportEvent::disconnected(peer, cause));
}

// The clock is a system call, which a step that empties the socket at the first go never makes.
bool EnetTransport::may_read_on() {
    if (drained_) return false;
    if (!std::exchange(read_once_, true)) return true;
    const Duration used = thread_cpu_time();
    if (!read_until_) read_until_ = used + read_budget;
    return used < *read_until_;
}

// An empty socket is told by how ENet's last read ended, since it returns "no event" for an empty datagram too.
void EnetTransport::service(Visit& visit) {
    forget_socket_outcome();
    const int result = enet_host_service(host_.get(), &visit.event, 0);
    const SocketOutcome outcome = last_socket_outcome();

    drained_ = outcome == SocketOutcome::would_block;
    const bool read_to_the_end =
        visit.event.type == ENET_EVENT_TYPE_NONE || visit.event.type == ENET_EVENT_TYPE_RECEIVE;
    if (outcome == SocketOutcome::fine && read_to_the_end && visit.datagrams < datagrams_per_service) {
        count(result < 0 ? Drop::oversized : Drop::malformed);
    }
}

bool EnetTransport::admit(Address from, ByteView datagram, Time now) {
    counters_.received.add(datagram.size());
    if (datagram.size() > max_datagram_bytes) {
        count(Drop::oversized);
        return false;
    }
    const auto inspected = inspect_enet_datagram(datagram);
    const std::size_t index = inspected && inspected->peer ? index_of(*inspected->peer) : slots_.size();
    if (index >= slots_.size() || from_enet(host_->peers[index].address) != from) return screen(from, datagram, now);

    // A closing peer cannot keep its slot by talking.
    if (slots_[index].state == State::connected) slots_[index].last_heard = now;
    return true;
}

std::optional<TransportEvent> EnetTransport::translate(const ENetEvent& event, Time now) {
    if (event.type == ENET_EVENT_TYPE_NONE) return std::nullopt;
    const PeerId peer{event.peer->incomingPeerID};
    Slot& slot = slots_[index_of(peer)];
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        slot = {.state = State::connected, .last_heard = now};
        tune(*event.peer);
        return TransportEvent::connected(peer);
    }
    if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        borrowed_.reset(event.packet);
        if (slot.state != State::connected) return std::nullopt;
        const ByteView message = std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
        return TransportEvent::received(peer, static_cast<Channel>(event.channelID), message);
    }
    const State was = std::exchange(slot.state, State::vacant);
    if (was == State::vacant || was == State::closing) return std::nullopt;
    return TransportEvent::disconnected(peer,
                                        event.data == goodbye ? DisconnectCause::closed : DisconnectCause::timed_out);
}

void EnetTransport::tune(ENetPeer& peer) {
    // The throttle would answer a rise in ping by discarding snapshots.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    // Different for each peer, so that the pings of a crowd that joined together spread out.
    enet_peer_ping_interval(&peer, least_ping_interval_ms + peer.connectID % least_ping_interval_ms);
    // Silence is watched for here. ENet's timeout is left to catch a peer that talks but never acknowledges.
    set_timeout(peer, 2 * silence_timeout);
    // Or each join would send every peer a bandwidth limit of "none".
    host_->recalculateBandwidthLimits = 0;
}

void EnetTransport::watch_peers(Time now) {
    if (now < next_watch_) return;
    next_watch_ = now + watch_interval;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        ENetPeer& peer = host_->peers[i];
        if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) set_timeout(peer, connect_timeout);
        if (peer.state != ENET_PEER_STATE_DISCONNECTED) limit_backoff(peer);

        const Slot& slot = slots_[i];
        const bool unanswered = peer.state == ENET_PEER_STATE_DISCONNECTED;
        if (slot.state != State::vacant && now - slot.last_heard >= (unanswered ? connect_timeout : silence_timeout)) {
            end(static_cast<PeerId>(i), unanswered ? DisconnectCause::unreachable : DisconnectCause::timed_out);
        }
    }
}

void EnetTransport::forget_ending(PeerId peer) {
    std::erase_if(endings_, [&](const TransportEvent& ending) { return ending.peer == peer; });
}

}  // namespace farplane
