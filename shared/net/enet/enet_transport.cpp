#include "shared/net/enet/enet_transport.hpp"

#include <algorithm>
#include <utility>

#include "shared/net/enet/enet_datagram.hpp"

namespace farplane::net {
namespace {

// As many as ENet takes in at one service.
constexpr int datagrams_per_batch = 256;

constexpr std::size_t divide_rounding_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

}  // namespace

EnetTransport::EnetTransport(std::unique_ptr<DatagramSocket> socket, const Settings& settings)
    : socket_(std::move(socket)), max_peers_(settings.max_peers), read_budget_(settings.read_budget) {
    const std::size_t host_count = divide_rounding_up(max_peers_, EnetHost::max_slots);
    peers_per_host_ = divide_rounding_up(max_peers_, host_count);
    for (std::size_t first = 0; first < max_peers_; first += peers_per_host_) {
        hosts_.push_back(std::make_unique<EnetHost>(
            *socket_, EnetHost::Settings{.first_peer = static_cast<PeerId>(first),
                                         .slots = std::min(peers_per_host_, max_peers_ - first),
                                         .max_waiting_bytes = settings.max_waiting_bytes,
                                         .seed = settings.seed}));
    }
}

// A batch of datagrams is read, the hosts give up the events that came of it, and so on until the socket is empty.
std::optional<TransportEvent> EnetTransport::poll(Time now) {
    if (step_.batches == 0) read_batch(now);
    while (true) {
        for (; step_.next_host < hosts_.size(); ++step_.next_host) {
            if (const std::optional<TransportEvent> event = hosts_[step_.next_host]->poll(now)) return event;
        }
        if (step_.socket_is_empty || !may_read_on()) break;
        read_batch(now);
    }
    step_ = {};
    return std::nullopt;
}

void EnetTransport::read_batch(Time now) {
    ++step_.batches;
    step_.next_host = 0;
    for (int i = 0; i < datagrams_per_batch; ++i) {
        const std::optional<Datagram> datagram = socket_->receive(now);
        step_.socket_is_empty = !datagram;
        if (!datagram) return;

        counters_.received.add(datagram->route, datagram->bytes);
        if (datagram->bytes.size() > max_datagram_bytes) {
            count(Drop::oversized);
        } else if (!deliver_to_connection(*datagram, now) && screen(*datagram, now) == Screened::connect_delivered) {
            // Its host must take it in before another is screened, or the count of free slots would be wrong.
            return;
        }
    }
}

// A datagram names a slot but not a host, so each host is asked whether its slot of that number is the sender's.
bool EnetTransport::deliver_to_connection(const Datagram& datagram, Time now) {
    const std::optional<EnetDatagram> inspected = inspect_enet_datagram(datagram.bytes);
    if (!inspected) return false;
    bool delivered = false;
    for (const std::unique_ptr<EnetHost>& host : hosts_) delivered |= host->deliver(datagram, *inspected, now);
    return delivered;
}

// The clock is a system call, which a step that empties the socket in one batch never makes.
bool EnetTransport::may_read_on() {
    if (!read_budget_) return true;
    const Duration used = thread_cpu_time();
    if (!step_.read_until) step_.read_until = used + *read_budget_;
    return used < *step_.read_until;
}

void EnetTransport::flush(Time now) {
    for (const std::unique_ptr<EnetHost>& host : hosts_) host->flush(now);
}

bool EnetTransport::closing() const { return std::ranges::any_of(hosts_, &EnetHost::closing); }

TransportCounters EnetTransport::counters() const {
    TransportCounters total = counters_;
    for (const std::unique_ptr<EnetHost>& host : hosts_) total += host->counters();
    return total;
}

void EnetTransport::send_raw(const Route& route, ByteView datagram, Time now) {
    counters_.sent.add(route, datagram);
    socket_->send(route, datagram, now);
}

}  // namespace farplane::net
