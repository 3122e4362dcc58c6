#include "shared/net/memory_network.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "shared/net/memory_connection.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t datagram_header_bytes = 4;
constexpr Duration hello_interval = 250ms;
constexpr Ipv4 first_client_host{0x0A000001};

struct Datagram {
    enum class Kind : std::uint8_t { hello, data, full, goodbye };

    Kind kind = Kind::data;
    Address from;
    std::uint32_t connection = 0;
    std::vector<MemoryPiece> pieces;
    std::size_t bytes = datagram_header_bytes;
};

// Where datagrams arrive. A client's also holds both directions of its link.
struct Port {
    Address address;
    std::optional<LinkModel> up;
    std::optional<LinkModel> down;
    std::multimap<Time, Datagram> inbox;
};

}  // namespace

struct MemoryNetwork::Wires {
    Random random;
    std::map<Address, Port*> ports;
    std::uint32_t clients = 0;
    std::uint32_t connections = 0;

    void attach(Port& port) {
        while (!ports.try_emplace(port.address, &port).second) ++port.address.port;
    }

    void carry(Port& from, Address to, Datagram datagram, Time now) {
        const auto found = ports.find(to);
        if (found == ports.end()) return;
        Port& port = *found->second;
        const auto arrivals = (from.up ? from.up : port.down)->carry(datagram.bytes, now);
        datagram.from = from.address;
        if (arrivals.size() > 1) port.inbox.emplace(arrivals[1], datagram);
        if (!arrivals.empty()) port.inbox.emplace(arrivals[0], std::move(datagram));
    }
};

namespace {

// Either end: a server has no link of its own.
class MemoryTransport final : public MemoryClient {
public:
    MemoryTransport(std::shared_ptr<MemoryNetwork::Wires> wires, Port port, std::size_t max_peers)
        : wires_(std::move(wires)), port_(std::move(port)), slots_(max_peers) {
        wires_->attach(port_);
    }
    ~MemoryTransport() override { wires_->ports.erase(port_.address); }

    PeerId connect(Address server, Time now) override {
        now_ = now;
        drop(PeerId{});
        open(PeerId{}, server, ++wires_->connections, State::connecting);
        return PeerId{};
    }

    std::optional<TransportEvent> poll(Time now) override {
        now_ = now;
        while (events_.empty() && !port_.inbox.empty() && port_.inbox.begin()->first <= now) {
            receive(std::move(port_.inbox.extract(port_.inbox.begin()).mapped()));
        }
        if (events_.empty()) return std::nullopt;
        polled_ = std::move(events_.front());
        events_.pop_front();
        polled_.event.message = polled_.message;
        return polled_.event;
    }

    void send(PeerId peer, Channel channel, ByteView message) override {
        require_sendable(channel, message);
        auto& slot = slots_[index_of(peer)];
        if (!slot || slot->state != State::connected) return;
        slot->connection.send(channel, message);
        if (slot->connection.unacknowledged_bytes() <= max_backlog_bytes) return;
        ++counters_.dropped(Drop::backlog);
        drop(peer);
        events_.push_back({TransportEvent::disconnected(peer, DisconnectCause::backlog)});
    }

    void flush(Time now) override {
        now_ = now;
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            if (slots_[i]) step(static_cast<PeerId>(i), *slots_[i]);
        }
    }

    void disconnect(PeerId peer) override {
        silence(peer);
        if (auto& slot = slots_[index_of(peer)]) slot->state = State::closing;
    }

    [[nodiscard]] bool closing() const override {
        return std::ranges::any_of(slots_, [](const auto& slot) { return slot && slot->state == State::closing; });
    }

    void drop(PeerId peer) override {
        silence(peer);
        if (!slots_[index_of(peer)]) return;
        transmit(*slots_[index_of(peer)], {.kind = Datagram::Kind::goodbye});
        release(peer);
    }

    [[nodiscard]] std::size_t max_peers() const override { return slots_.size(); }
    [[nodiscard]] TransportCounters counters() const override { return counters_; }

    [[nodiscard]] PeerFacts facts(PeerId peer) const override {
        const auto& slot = slots_[index_of(peer)];
        if (!slot) return {};
        return {slot->address, slot->connection.round_trip(), slot->connection.unacknowledged_bytes()};
    }

    void set_link(const LinkConditions& conditions) override {
        port_.up->set_conditions(conditions);
        port_.down->set_conditions(conditions);
    }

    void change_port() override {
        wires_->ports.erase(port_.address);
        ++port_.address.port;
        port_.inbox.clear();
        wires_->attach(port_);
    }

private:
    enum class State { connecting, connected, closing };

    struct Slot {
        State state{};
        Address address;
        std::uint32_t number = 0;
        Time last_heard;
        Time next_hello;
        MemoryConnection connection;
    };

    struct Queued {
        TransportEvent event;
        Bytes message;
    };

    void open(PeerId peer, Address address, std::uint32_t number, State state) {
        slots_[index_of(peer)] = std::make_unique<Slot>(Slot{state, address, number, now_, now_});
        peer_of_[number] = peer;
    }

    void release(PeerId peer) {
        peer_of_.erase(slots_[index_of(peer)]->number);
        slots_[index_of(peer)].reset();
    }

    void end(PeerId peer, DisconnectCause cause) {
        if (slots_[index_of(peer)]->state != State::closing)
            events_.push_back({TransportEvent::disconnected(peer, cause)});
        release(peer);
    }

    void silence(PeerId peer) {
        std::erase_if(events_, [&](const Queued& queued) { return queued.event.peer == peer; });
    }

    void transmit(const Slot& to, Datagram datagram) {
        datagram.connection = to.number;
        counters_.sent.add(datagram.bytes);
        wires_->carry(port_, to.address, std::move(datagram), now_);
    }

    void receive(Datagram datagram) {
        counters_.received.add(datagram.bytes);
        const auto found = peer_of_.find(datagram.connection);
        if (found == peer_of_.end()) {
            if (datagram.kind == Datagram::Kind::hello) accept(datagram);
            return;
        }
        const PeerId peer = found->second;
        Slot& slot = *slots_[index_of(peer)];
        if (datagram.from != slot.address) return;
        switch (datagram.kind) {
        case Datagram::Kind::hello: transmit(slot, {}); break;
        case Datagram::Kind::data: take_data(peer, slot, datagram.pieces); break;
        case Datagram::Kind::full: end(peer, DisconnectCause::full); break;
        case Datagram::Kind::goodbye: end(peer, DisconnectCause::closed); break;
        }
    }

    void accept(const Datagram& hello) {
        const auto vacant = std::ranges::find(slots_, nullptr, &std::unique_ptr<Slot>::get);
        if (vacant == slots_.end()) {
            ++counters_.dropped(Drop::full);
            transmit({.address = hello.from, .number = hello.connection}, {.kind = Datagram::Kind::full});
            return;
        }
        const auto peer = static_cast<PeerId>(vacant - slots_.begin());
        open(peer, hello.from, hello.connection, State::connected);
        events_.push_back({TransportEvent::connected(peer)});
    }

    void take_data(PeerId peer, Slot& slot, std::vector<MemoryPiece>& pieces) {
        if (slot.state == State::connecting) {
            slot.state = State::connected;
            events_.push_back({TransportEvent::connected(peer)});
        }
        std::vector<MemoryMessage> messages;
        for (MemoryPiece& piece : pieces) slot.connection.receive(std::move(piece), now_, messages);
        if (slot.state == State::closing) return;
        slot.last_heard = now_;
        for (auto& [channel, data] : messages) {
            events_.push_back({TransportEvent::received(peer, channel, {}), std::move(data)});
        }
    }

    void step(PeerId peer, Slot& slot) {
        const bool connecting = slot.state == State::connecting;
        if (now_ - slot.last_heard >= (connecting ? connect_timeout : silence_timeout)) {
            end(peer, connecting ? DisconnectCause::unreachable : DisconnectCause::timed_out);
        } else if (connecting) {
            if (now_ < slot.next_hello) return;
            slot.next_hello = now_ + hello_interval;
            transmit(slot, {.kind = Datagram::Kind::hello});
        } else {
            transmit_due(slot);
            if (slot.state != State::closing || slot.connection.unacknowledged_bytes() > 0) return;
            // Twice in all, in place of ENet's acknowledged goodbye.
            transmit(slot, {.kind = Datagram::Kind::goodbye});
            drop(peer);
        }
    }

    void transmit_due(Slot& slot) {
        Datagram datagram;
        for (MemoryPiece& piece : slot.connection.take_due(now_)) {
            if (datagram.bytes + piece.wire_bytes() > max_datagram_bytes) transmit(slot, std::exchange(datagram, {}));
            datagram.bytes += piece.wire_bytes();
            datagram.pieces.push_back(std::move(piece));
        }
        if (!datagram.pieces.empty()) transmit(slot, std::move(datagram));
    }

    std::shared_ptr<MemoryNetwork::Wires> wires_;
    Port port_;
    std::vector<std::unique_ptr<Slot>> slots_;
    std::map<std::uint32_t, PeerId> peer_of_;  // By connection number.
    std::deque<Queued> events_;
    Queued polled_;
    Time now_;
    TransportCounters counters_;
};

}  // namespace

MemoryNetwork::MemoryNetwork(std::uint64_t seed) : wires_(std::make_shared<Wires>(Wires{.random = Random(seed)})) {}

std::unique_ptr<Transport> MemoryNetwork::listen(Address address, std::size_t max_peers) {
    return std::make_unique<MemoryTransport>(wires_, Port{.address = address}, max_peers);
}

std::unique_ptr<MemoryClient> MemoryNetwork::client(const LinkConditions& link, Ipv4 host) {
    const std::uint32_t number = wires_->clients++;
    Port port{.address = {host == any_host ? Ipv4{first_client_host.bits + number} : host, 49152},
              .up = LinkModel(link, wires_->random.next()),
              .down = LinkModel(link, wires_->random.next())};
    return std::make_unique<MemoryTransport>(wires_, std::move(port), 1);
}

}  // namespace farplane
