#pragma once

#include "shared/net/security/noise.hpp"
#include "shared/net/security/replay_window.hpp"
#include "shared/net/transport.hpp"

namespace farplane::net {

// One end of an encrypted session. Each direction and channel counts its own messages for their nonces. A state message
// carries the low 16 bits of its count, and a reliable one needs none.
class SessionCipher {
public:
    explicit SessionCipher(const SessionKeys& keys) : keys_(keys) {}

    // Both replace `out`. Opening returns why it refused, if it did.
    void seal(Channel channel, ByteView plain, Bytes& out);
    [[nodiscard]] std::optional<Drop> open(Channel channel, ByteView sealed, Bytes& out);

    [[nodiscard]] double loss() const { return window_.missing_share(); }
    [[nodiscard]] std::uint64_t state_messages() const { return window_.end(); }

private:
    SessionKeys keys_;
    std::array<std::uint64_t, channel_count> sent_{};
    std::array<std::uint64_t, channel_count> received_{};
    ReplayWindow window_;
};

}  // namespace farplane::net
