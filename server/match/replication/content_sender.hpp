#pragma once

#include <map>
#include <optional>

#include "shared/net/rate_control.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// Sends the content pack to the clients that ask for it, at a pace that stalls no tick and floods no link.
class ContentSender {
public:
    // The content is borrowed.
    ContentSender(Transport& transport, ByteView content) : transport_(transport), content_(content) {}

    // False if this client has asked before.
    [[nodiscard]] bool start(PeerId peer, Time now);
    void forget(PeerId peer) { downloads_.erase(peer); }

    [[nodiscard]] std::size_t bytes_delivered(PeerId peer) const;

    // What the download has shown of this client's link, if it has found a limit.
    [[nodiscard]] std::optional<ByteRate> link_limit(PeerId peer) const;

    // Call it once an update.
    void send(Time now);

private:
    static constexpr std::size_t first_window = 1100;

    struct Download {
        std::size_t bytes_sent = 0;
        std::size_t bytes_in_flight = 0;  // as the transport counts them
        std::size_t bytes_resent = 0;
        std::size_t window = first_window;  // the most that may be in flight
        Duration quickest{};                // round trip
        Time next_piece;
        RateControl rate;
    };

    void note_progress(PeerId peer, Download& download, Time now);
    bool send_piece(PeerId peer, Download& download, Time now);

    Transport& transport_;
    ByteView content_;
    std::map<PeerId, Download> downloads_;
    PeerId last_served_{};
};

}  // namespace farplane
