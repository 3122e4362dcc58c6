#include "server/match/replication/content_sender.hpp"

#include <algorithm>

namespace farplane {
namespace {

// For all clients together in one update: about a millisecond.
constexpr int pieces_per_update = 256;

constexpr std::size_t piece_bytes = 1100;  // one datagram
constexpr std::size_t content_window_bytes = std::size_t{32} * 1024;

}  // namespace

// It goes on from where it last stopped, so that everyone gets a turn when the budget is short.
void ContentSender::send() {
    int budget = pieces_per_update;
    auto next = bytes_sent_.upper_bound(last_served_);
    for (std::size_t turns = bytes_sent_.size(); turns > 0 && budget > 0; --turns, ++next) {
        if (next == bytes_sent_.end()) next = bytes_sent_.begin();
        auto& [peer, sent] = *next;
        last_served_ = peer;

        std::size_t unacknowledged = transport_.facts(peer).unacknowledged_bytes;
        while (sent < content_.size() && unacknowledged < content_window_bytes && budget > 0) {
            const ByteView piece = content_.subspan(sent, std::min(piece_bytes, content_.size() - sent));
            transport_.send(peer, Channel::content, piece);
            sent += piece.size();
            unacknowledged += piece.size();
            --budget;
        }
    }
}

}  // namespace farplane
