#include "server/match/replication/content_sender.hpp"

#include <algorithm>
#include <utility>

namespace farplane::match {
namespace {

constexpr std::size_t open_offers = 8;

// For all clients together in one update: about a millisecond.
constexpr int pieces_per_update = 256;

// A piece is one datagram. On a slow link it is smaller, since the time that it takes would pass for a queue.
constexpr std::size_t largest_piece = 1100;
constexpr std::size_t smallest_piece = 250;
constexpr double limited_pieces_per_second = 25;

constexpr std::size_t piece_overhead = net::udp_ipv4_header_bytes + net::message_overhead_bytes;

// The window triples with each round trip, for as long as pieces do not have to wait behind each other.
constexpr std::size_t window_growth = 2;
constexpr Duration longest_wait_to_grow = std::chrono::milliseconds(50);
constexpr Duration longest_update = std::chrono::milliseconds(17);
constexpr std::size_t largest_window = std::size_t{32} * 1024;

// It shrinks by this much for each byte that is lost, so it stops growing where about a fifth are.
constexpr std::size_t window_shrinkage = 8;

// But loss may be only noise, so it stays large enough for about 100 kbit/s.
std::size_t least_window(Duration round_trip) {
    const double bytes = net::kbit_per_second(100) * std::chrono::duration<double>(round_trip).count();
    return std::max(largest_piece, static_cast<std::size_t>(bytes));
}

std::size_t piece_size(std::size_t window, std::optional<net::ByteRate> limit) {
    const std::size_t size = limit ? static_cast<std::size_t>(*limit / limited_pieces_per_second) : window / 8;
    return std::clamp(size, smallest_piece, largest_piece);
}

}  // namespace

void ContentSender::offer(std::shared_ptr<const content::ContentPack> pack) {
    std::erase_if(offers_, [&](const Offer& offer) { return offer.pack->hash == pack->hash; });
    offers_.push_front({std::move(pack), {}});
    if (offers_.size() > open_offers) offers_.pop_back();
}

bool ContentSender::start(net::PeerId peer, Receiver receiver, const content::ContentHash& hash, Time now) {
    if (const auto earlier = downloads_.find(peer); earlier != downloads_.end() && earlier->second.bytes_left() > 0)
        return false;
    const auto offer = std::ranges::find_if(offers_, [&](const Offer& open) { return open.pack->hash == hash; });
    if (offer == offers_.end() || !offer->taken_by.insert(peer).second) return false;

    downloads_.erase(peer);
    Download& download = downloads_[peer];
    download.pack = offer->pack;
    download.receiver = receiver;

    // The handshake's packets were small, so a joining client's round trip is that of an empty link.
    const net::PeerFacts facts = transport_.facts(peer);
    download.quickest = facts.round_trip;
    download.bytes_resent = facts.resent_bytes;
    download.rate.observe_delay(now - download.quickest, download.quickest);
    return true;
}

void ContentSender::forget(net::PeerId peer) {
    downloads_.erase(peer);
    for (Offer& offer : offers_) offer.taken_by.erase(peer);
}

bool ContentSender::is_sending_to_players() const {
    return std::ranges::any_of(downloads_,
                               [](const auto& entry) { return entry.second.receiver == Receiver::in_game; });
}

std::size_t ContentSender::bytes_delivered(net::PeerId peer) const {
    const auto found = downloads_.find(peer);
    if (found == downloads_.end()) return 0;
    const Download& download = found->second;
    return download.bytes_sent - std::min(download.bytes_in_flight, download.bytes_sent);
}

std::optional<net::ByteRate> ContentSender::link_limit(net::PeerId peer) const {
    const auto found = downloads_.find(peer);
    return found != downloads_.end() ? found->second.rate.limit() : std::nullopt;
}

// It goes on from where it last stopped, so that everyone gets a turn when the budget is short.
void ContentSender::send(Time now) {
    int budget = pieces_per_update;
    auto next = downloads_.upper_bound(last_served_);
    for (std::size_t turns = downloads_.size(); turns > 0 && budget > 0; --turns, ++next) {
        if (next == downloads_.end()) next = downloads_.begin();
        auto& [peer, download] = *next;
        last_served_ = peer;
        note_progress(peer, download, now);
        while (budget > 0 && send_piece(peer, download, now)) --budget;
    }
    std::erase_if(downloads_, [](const auto& entry) {
        return entry.second.receiver == Receiver::in_game && entry.second.bytes_left() == 0;
    });
}

void ContentSender::note_progress(net::PeerId peer, Download& download, Time now) {
    const net::PeerFacts facts = transport_.facts(peer);
    const std::size_t lost = facts.resent_bytes - std::exchange(download.bytes_resent, facts.resent_bytes);
    if (lost > 0) {
        download.rate.count_lost();
        const std::size_t least = std::min(download.window, least_window(download.quickest));
        download.window -= std::min(window_shrinkage * lost, download.window - least);
    }

    const std::size_t before = std::exchange(download.bytes_in_flight, facts.unacknowledged_bytes);
    if (facts.unacknowledged_bytes >= before) return;

    const std::size_t delivered = before - facts.unacknowledged_bytes;
    download.rate.count_delivered(delivered);
    download.rate.observe_delay(now - facts.last_round_trip, facts.last_round_trip);

    download.quickest = std::min(download.quickest, facts.last_round_trip);
    const Duration wait = facts.last_round_trip - download.quickest;
    if (wait <= std::max(longest_wait_to_grow, download.quickest / 2)) {
        download.window = std::min(download.window + window_growth * delivered, largest_window);
    }
}

bool ContentSender::send_piece(net::PeerId peer, Download& download, Time now) {
    if (download.bytes_left() == 0 || download.bytes_in_flight >= download.window) return false;
    if (now < download.next_piece || !download.rate.may_send(now)) return false;

    const std::size_t size = std::min(piece_size(download.window, download.rate.limit()), download.bytes_left());
    transport_.send(peer, net::Channel::content,
                    net::ByteView(download.pack->bytes).subspan(download.bytes_sent, size));
    download.rate.count_sent(size + piece_overhead);
    download.bytes_in_flight = transport_.facts(peer).unacknowledged_bytes;
    download.bytes_sent += size;

    // A window goes out over half a round trip and not at once, which a link with a short queue would mostly lose.
    const Duration gap = download.quickest * static_cast<int>(size) / static_cast<int>(2 * download.window);
    download.next_piece = std::max(download.next_piece, now - longest_update) + gap;
    return true;
}

}  // namespace farplane::match
