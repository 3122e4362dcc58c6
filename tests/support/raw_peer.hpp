#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shared/net/security/secure_transport.hpp"
#include "shared/protocol/messages.hpp"

namespace farplane {

// One end of a connection that says whatever a test likes: a modified client, or a faulty server.
struct RawPeer {
    explicit RawPeer(std::unique_ptr<net::Transport> plain)
        : transport(std::move(plain), net::key_pair_from_seed(666)) {}

    void update(Time now) {
        while (const std::optional<net::TransportEvent> event = transport.poll(now)) {
            if (event->kind == net::TransportEvent::Kind::connected) peer = event->peer;
            if (event->kind == net::TransportEvent::Kind::disconnected) peer.reset();
            if (event->kind == net::TransportEvent::Kind::received) {
                heard[index_of(event->channel)].emplace_back(event->message.begin(), event->message.end());
            }
        }
        transport.flush(now);
    }

    void send(net::Channel channel, net::ByteView bytes) {
        if (peer) transport.send(*peer, channel, bytes);
    }

    template <typename Message>
    void say(Message message) {
        send(net::Channel::control, protocol::encode_message(std::move(message)));
    }

    net::SecureTransport transport;
    std::optional<net::PeerId> peer;
    std::array<std::vector<std::vector<std::byte>>, net::channel_count> heard;
};

}  // namespace farplane
