#pragma once

#include <map>
#include <optional>

#include "shared/net/rate_control.hpp"
#include "shared/net/transport.hpp"

namespace farplane::match {

// Sends the content pack to the clients that ask for it, at a pace that stalls no tick and floods no link.
class ContentSender {
public:
    // The content is borrowed.
    ContentSender(net::Transport& transport, net::ByteView content) : transport_(transport), content_(content) {}

    // False if this client has asked before.
    [[nodiscard]] bool start(net::PeerId peer, Time now);
    void forget(net::PeerId peer) { downloads_.erase(peer); }

    [[nodiscard]] std::size_t bytes_delivered(net::PeerId peer) const;

    // What the download has shown of this client's link, if it has found a limit.
    [[nodiscard]] std::optional<net::ByteRate> link_limit(net::PeerId peer) const;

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
        net::RateControl rate;
    };

    void note_progress(net::PeerId peer, Download& download, Time now);
    bool send_piece(net::PeerId peer, Download& download, Time now);

    net::Transport& transport_;
    net::ByteView content_;
    std::map<net::PeerId, Download> downloads_;
    net::PeerId last_served_{};
};

}  // namespace farplane::match
