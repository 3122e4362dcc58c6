#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "shared/content/content_pack.hpp"
#include "shared/net/rate_control.hpp"
#include "shared/net/transport.hpp"

namespace farplane::match {

// Sends content packs to the clients that ask for them, at a pace that stalls no tick and floods no link.
class ContentSender {
public:
    // A client on its way in is measured by its download afterwards. One in the game is forgotten once it has all.
    enum class Receiver : std::uint8_t { joining, in_game };

    explicit ContentSender(net::Transport& transport) : transport_(transport) {}

    // Lets each client ask for this pack once. The last few offers stay open, as requests can be on their way.
    void offer(std::shared_ptr<const content::ContentPack> pack);

    // False if no such pack is on offer to this client, or it is still being sent another.
    [[nodiscard]] bool start(net::PeerId peer, Receiver receiver, const content::ContentHash& hash, Time now);
    void forget(net::PeerId peer);

    [[nodiscard]] bool is_sending_to_players() const;
    [[nodiscard]] std::size_t bytes_delivered(net::PeerId peer) const;

    // What the download has shown of this client's link, if it has found a limit.
    [[nodiscard]] std::optional<net::ByteRate> link_limit(net::PeerId peer) const;

    // Call it once an update.
    void send(Time now);

private:
    static constexpr std::size_t first_window = 1100;

    struct Offer {
        std::shared_ptr<const content::ContentPack> pack;
        std::set<net::PeerId> taken_by;
    };

    struct Download {
        std::shared_ptr<const content::ContentPack> pack;
        Receiver receiver{};
        std::size_t bytes_sent = 0;
        std::size_t bytes_in_flight = 0;  // as the transport counts them
        std::size_t bytes_resent = 0;
        std::size_t window = first_window;  // the most that may be in flight
        Duration quickest{};                // round trip
        Time next_piece;
        net::RateControl rate;

        [[nodiscard]] std::size_t bytes_left() const { return pack->bytes.size() - bytes_sent; }
    };

    void note_progress(net::PeerId peer, Download& download, Time now);
    bool send_piece(net::PeerId peer, Download& download, Time now);

    net::Transport& transport_;
    std::deque<Offer> offers_;  // the newest first
    std::map<net::PeerId, Download> downloads_;
    net::PeerId last_served_{};
};

}  // namespace farplane::match
