#pragma once

#include <memory>
#include <vector>

#include "shared/net/enet/enet_host.hpp"

namespace farplane::net {

// What a server and a client have in common: one socket, and the ENet hosts behind it. It reads the socket, hands each
// host the datagrams of its own connections, and leaves the rest to `screen`, so that ENet sees nothing from strangers.
class EnetTransport : public Transport {
public:
    struct Settings {
        std::size_t max_peers = 1;          // spread over as many hosts as that takes
        std::size_t max_waiting_bytes = 0;  // held for each peer behind a lost reliable message
        std::uint32_t seed = 0;

        // A step leaves the rest of the socket's queue for the next once it has spent this much CPU time on it. By the
        // wall clock, a busy machine would read less just when more is waiting. Without one, it reads all that there
        // is.
        std::optional<Duration> read_budget;
    };

    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override;
    void send(PeerId peer, Channel channel, ByteView message) override { host_of(peer).send(peer, channel, message); }
    void flush(Time now) override;
    void disconnect(PeerId peer) override { host_of(peer).disconnect(peer); }
    [[nodiscard]] bool closing() const override;
    void drop(PeerId peer) override { host_of(peer).drop(peer); }
    [[nodiscard]] std::size_t max_peers() const override { return max_peers_; }
    [[nodiscard]] PeerFacts facts(PeerId peer) const override { return host_of(peer).facts(peer); }
    [[nodiscard]] TransportCounters counters() const override;

    [[nodiscard]] Address address() const { return socket_->address(); }
    [[nodiscard]] EnetHost& host_of(PeerId peer) const { return *hosts_[index_of(peer) / peers_per_host_]; }

protected:
    enum class Screened : std::uint8_t { done, connect_delivered };

    EnetTransport(std::unique_ptr<DatagramSocket> socket, const Settings& settings);

    // Sees each datagram that is not for an open connection: cookies, queries, requests to connect and junk.
    virtual Screened screen(const Datagram& datagram, Time now) = 0;

    [[nodiscard]] DatagramSocket& socket() const { return *socket_; }
    [[nodiscard]] const std::vector<std::unique_ptr<EnetHost>>& hosts() const { return hosts_; }
    void send_raw(const Route& route, ByteView datagram, Time now);
    void count(Drop why) { ++counters_.dropped(why); }

private:
    // How far the polls of one step have got.
    struct Step {
        int batches = 0;
        bool socket_is_empty = false;
        std::size_t next_host = 0;
        std::optional<Duration> read_until;  // on the thread's CPU clock
    };

    void read_batch(Time now);
    bool deliver_to_connection(const Datagram& datagram, Time now);
    bool may_read_on();

    std::unique_ptr<DatagramSocket> socket_;
    std::size_t max_peers_;
    std::size_t peers_per_host_ = 0;
    std::optional<Duration> read_budget_;
    std::vector<std::unique_ptr<EnetHost>> hosts_;
    Step step_;
    TransportCounters counters_;
};

// What suits a real socket, on which a flood may never end.
inline constexpr Duration udp_read_budget = std::chrono::milliseconds(6);

}  // namespace farplane::net
