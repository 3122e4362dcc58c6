#include "shared/net/memory_connection.hpp"

#include <algorithm>
#include <utility>

namespace farplane {
namespace {

using namespace std::chrono_literals;
using Kind = MemoryPiece::Kind;

constexpr std::size_t max_piece_bytes = 1172;
constexpr Duration ping_interval = 1s;
constexpr Duration first_retry = 500ms;
constexpr Duration least_retry = 20ms;

}  // namespace

void MemoryConnection::send(Channel channel, ByteView message) {
    if (channel == Channel::state) {
        outbox_.push_back({.number = unreliable_sent_++, .data = {message.begin(), message.end()}});
        return;
    }
    while (!message.empty()) {
        const std::size_t size = std::min(message.size(), max_piece_bytes);
        queue_reliable(channel, message.first(size), size == message.size());
        message = message.subspan(size);
    }
}

void MemoryConnection::receive(MemoryPiece piece, Time now, std::vector<MemoryMessage>& messages) {
    switch (piece.kind) {
    case Kind::unreliable:
        if (!unreliable_seen_.is_new(piece.number)) break;
        unreliable_seen_.add(piece.number);
        messages.push_back({Channel::state, std::move(piece.data)});
        break;
    case Kind::reliable:
        outbox_.push_back(
            {.kind = Kind::acknowledgement, .channel = piece.channel, .number = piece.number, .sent = piece.sent});
        if (piece.channel != Channel::state) deliver_in_order(std::move(piece), messages);
        break;
    case Kind::acknowledgement: take_acknowledgement(piece, now); break;
    }
}

std::vector<MemoryPiece> MemoryConnection::take_due(Time now) {
    if (unacknowledged_.empty() && now >= next_ping_) queue_reliable(Channel::state, {}, true);
    const Duration retry = round_trip_ ? *round_trip_ + std::max(4 * round_trip_variation_, least_retry) : first_retry;
    for (auto& [piece, due] : unacknowledged_) {
        if (now < due) continue;
        piece.sent = now;
        due = now + retry;
        outbox_.push_back(piece);
    }
    return std::exchange(outbox_, {});
}

void MemoryConnection::queue_reliable(Channel channel, ByteView data, bool ends_message) {
    unacknowledged_bytes_ += data.size();
    unacknowledged_.push_back({.piece = {.kind = Kind::reliable,
                                         .channel = channel,
                                         .ends_message = ends_message,
                                         .number = streams_[index_of(channel)].sent++,
                                         .data = {data.begin(), data.end()}},
                               .due = Time::min()});
}

void MemoryConnection::take_acknowledgement(const MemoryPiece& piece, Time now) {
    const Duration sample = now - piece.sent;
    if (round_trip_) {
        round_trip_variation_ += (std::chrono::abs(sample - *round_trip_) - round_trip_variation_) / 4;
        *round_trip_ += (sample - *round_trip_) / 8;
    } else {
        round_trip_ = sample;
        round_trip_variation_ = sample / 2;
    }
    next_ping_ = now + ping_interval;

    const auto found = std::ranges::find_if(unacknowledged_, [&](const Unacknowledged& waiting) {
        return waiting.piece.channel == piece.channel && waiting.piece.number == piece.number;
    });
    if (found == unacknowledged_.end()) return;
    unacknowledged_bytes_ -= found->piece.data.size();
    unacknowledged_.erase(found);
}

void MemoryConnection::deliver_in_order(MemoryPiece&& piece, std::vector<MemoryMessage>& messages) {
    Stream& stream = streams_[index_of(piece.channel)];
    const std::uint64_t number = piece.number;
    if (number >= stream.delivered) stream.early.try_emplace(number, std::move(piece));
    while (const auto node = stream.early.extract(stream.delivered)) {
        ++stream.delivered;
        const MemoryPiece& next = node.mapped();
        stream.partial.insert(stream.partial.end(), next.data.begin(), next.data.end());
        if (next.ends_message) messages.push_back({next.channel, std::exchange(stream.partial, {})});
    }
}

}  // namespace farplane
