#pragma once

#include <map>

#include "shared/net/transport.hpp"

namespace farplane {

// Sends the content pack to the clients that ask for it, at a pace that stalls no tick and floods no link.
class ContentSender {
public:
    // The content is borrowed.
    ContentSender(Transport& transport, ByteView content) : transport_(transport), content_(content) {}

    // False if this client has asked before.
    [[nodiscard]] bool start(PeerId peer) { return bytes_sent_.emplace(peer, 0).second; }
    void forget(PeerId peer) { bytes_sent_.erase(peer); }

    // Call it once an update.
    void send();

private:
    Transport& transport_;
    ByteView content_;
    std::map<PeerId, std::size_t> bytes_sent_;
    PeerId last_served_{};
};

}  // namespace farplane
