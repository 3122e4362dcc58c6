#pragma once

#include <map>
#include <vector>

#include "shared/net/replay_window.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// What one ENet command would carry.
struct MemoryPiece {
    enum class Kind : std::uint8_t { unreliable, reliable, acknowledgement };

    Kind kind{};
    Channel channel{};  // A reliable piece on the state channel is a ping.
    bool ends_message = true;
    std::uint64_t number = 0;
    Time sent;  // An acknowledgement echoes it.
    Bytes data;

    [[nodiscard]] std::size_t wire_bytes() const { return 8 + data.size(); }
};

struct MemoryMessage {
    Channel channel{};
    Bytes data;
};

// One end of a connection in a MemoryNetwork: it orders, acknowledges and retransmits.
class MemoryConnection {
public:
    void send(Channel channel, ByteView message);

    // Appends the messages that the piece completes.
    void receive(MemoryPiece piece, Time now, std::vector<MemoryMessage>& messages);

    [[nodiscard]] std::vector<MemoryPiece> take_due(Time now);

    [[nodiscard]] Duration round_trip() const { return round_trip_.value_or(Duration{}); }
    [[nodiscard]] std::size_t unacknowledged_bytes() const { return unacknowledged_bytes_; }

private:
    struct Unacknowledged {
        MemoryPiece piece;
        Time due;
    };
    struct Stream {
        std::uint64_t sent = 0;
        std::uint64_t delivered = 0;
        std::map<std::uint64_t, MemoryPiece> early;
        Bytes partial;
    };

    void queue_reliable(Channel channel, ByteView data, bool ends_message);
    void take_acknowledgement(const MemoryPiece& piece, Time now);
    void deliver_in_order(MemoryPiece&& piece, std::vector<MemoryMessage>& messages);

    std::vector<MemoryPiece> outbox_;
    std::vector<Unacknowledged> unacknowledged_;
    std::size_t unacknowledged_bytes_ = 0;
    std::array<Stream, channel_count> streams_;
    std::uint64_t unreliable_sent_ = 0;
    ReplayWindow unreliable_seen_;
    std::optional<Duration> round_trip_;
    Duration round_trip_variation_{};
    Time next_ping_;
};

}  // namespace farplane
