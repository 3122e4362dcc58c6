#pragma once

#include <memory>
#include <utility>

#include "shared/net/replay_window.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// Lies under a client's SecureTransport, and reads the number that each sealed state message starts with. The numbers
// are not authenticated here, so they serve statistics only.
class CountingTransport final : public Transport {
public:
    explicit CountingTransport(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

    // How many state messages the server has sent on this connection, including those that were lost.
    [[nodiscard]] std::uint64_t peer_state_count() const { return count_; }

    PeerId connect(Address server, Time now) override {
        window_ = {};
        count_ = 0;
        return inner_->connect(server, now);
    }

    [[nodiscard]] std::optional<TransportEvent> poll(Time now) override {
        const std::optional<TransportEvent> event = inner_->poll(now);
        if (event && event->kind == TransportEvent::Kind::received && event->channel == Channel::state) {
            const std::uint64_t number = window_.widen(WireReader(event->message).u16());
            if (number >= count_) {
                window_.add(number);
                count_ = number + 1;
            }
        }
        return event;
    }

    void send(PeerId peer, Channel channel, ByteView message) override { inner_->send(peer, channel, message); }
    void flush(Time now) override { inner_->flush(now); }
    void disconnect(PeerId peer) override { inner_->disconnect(peer); }
    [[nodiscard]] bool closing() const override { return inner_->closing(); }
    void drop(PeerId peer) override { inner_->drop(peer); }
    [[nodiscard]] std::size_t max_peers() const override { return inner_->max_peers(); }
    [[nodiscard]] PeerFacts facts(PeerId peer) const override { return inner_->facts(peer); }
    [[nodiscard]] TransportCounters counters() const override { return inner_->counters(); }

private:
    std::unique_ptr<Transport> inner_;
    ReplayWindow window_;
    std::uint64_t count_ = 0;
};

}  // namespace farplane
