#pragma once

#include <memory>
#include <vector>

#include "shared/net/transport.hpp"

struct _ENetHost;
struct _ENetPeer;
struct _ENetPacket;
struct _ENetEvent;

namespace farplane {

// What a server and a client on ENet have in common. ENet times its retransmissions by the wall clock, so `now` must
// keep pace with it.
class EnetTransport : public Transport {
public:
    // A step leaves the rest of the socket's queue for the next once it has spent this much CPU time on it. By the
    // wall clock, a busy machine would read less just when more is waiting.
    static constexpr Duration read_budget = std::chrono::milliseconds(6);

    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override;
    void send(PeerId peer, Channel channel, ByteView message) override;
    void flush(Time now) override;
    void disconnect(PeerId peer) override;
    [[nodiscard]] bool closing() const override;
    void drop(PeerId peer) override;
    [[nodiscard]] std::size_t max_peers() const override { return slots_.size(); }
    [[nodiscard]] PeerFacts facts(PeerId peer) const override;
    [[nodiscard]] TransportCounters counters() const override { return counters_; }

    [[nodiscard]] Address address() const;

protected:
    // `max_waiting_bytes` bounds what is held for each peer behind a lost reliable message.
    EnetTransport(Address local, std::size_t max_peers, std::size_t max_waiting_bytes);

    // Sees each datagram that is not for an open connection: cookies, queries, requests to connect and junk. True
    // hands it to ENet.
    virtual bool screen(Address from, ByteView datagram, Time now) = 0;

    [[nodiscard]] _ENetHost& host() const { return *host_; }
    void send_raw(Address to, ByteView datagram);
    void count(Drop why) { ++counters_.dropped(why); }

    // For a client: its slot is taken before it is connected, and reports how the attempt ended.
    void begin_connecting(PeerId peer, Time now);
    void end(PeerId peer, DisconnectCause cause);

private:
    enum class State : std::uint8_t { vacant, connecting, connected, closing };

    struct Slot {
        State state = State::vacant;
        Time last_heard;
        std::size_t unacknowledged_bytes = 0;
    };

    struct Destroy {
        void operator()(_ENetHost* host) const;
        void operator()(_ENetPacket* packet) const;
    };

    struct Visit;

    bool may_read_on();
    void service(Visit& visit);
    bool admit(Address from, ByteView datagram, Time now);
    std::optional<TransportEvent> translate(const _ENetEvent& event, Time now);
    void tune(_ENetPeer& peer);
    void watch_peers(Time now);
    void forget_ending(PeerId peer);

    std::vector<Slot> slots_;  // Before the host, whose packets point into it.
    std::unique_ptr<_ENetHost, Destroy> host_;
    std::unique_ptr<_ENetPacket, Destroy> borrowed_;
    std::vector<TransportEvent> endings_;  // Of connections that this end gave up on.
    bool read_once_ = false;               // This step, like the next two.
    bool drained_ = false;
    std::optional<Duration> read_until_;  // On the thread's CPU clock.
    Time next_watch_;
    TransportCounters counters_;
};

}  // namespace farplane
