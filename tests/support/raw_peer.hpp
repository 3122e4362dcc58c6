#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shared/net/security/secure_transport.hpp"
#include "shared/protocol/messages.hpp"

namespace farplane {

// One end of a connection that says whatever a test likes: a modified client, or a faulty server.
struct RawPeer {
    explicit RawPeer(std::unique_ptr<Transport> plain) : transport(std::move(plain), key_pair_from_seed(666)) {}

    void update(Time now) {
        while (const std::optional<TransportEvent> event = transport.poll(now)) {
            if (event->kind == TransportEvent::Kind::connected) peer = event->peer;
            if (event->kind == TransportEvent::Kind::disconnected) peer.reset();
            if (event->kind == TransportEvent::Kind::received) {
                heard[index_of(event->channel)].emplace_back(event->message.begin(), event->message.end());
            }
        }
        transport.flush(now);
    }

    void send(Channel channel, ByteView bytes) {
        if (peer) transport.send(*peer, channel, bytes);
    }

    template <typename Message>
    void say(Message message) {
        send(Channel::control, encode_message(std::move(message)));
    }

    SecureTransport transport;
    std::optional<PeerId> peer;
    std::array<std::vector<std::vector<std::byte>>, channel_count> heard;
};

}  // namespace farplane
