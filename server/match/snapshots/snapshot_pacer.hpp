#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "shared/net/rate_control.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/tier.hpp"

namespace farplane::match {

// What a client's link leaves for its next snapshot.
struct SnapshotAllowance {
    double detail = 1;                    // how many contacts to list: 1 is all, and 0 only those that decide a fight
    std::size_t bytes = 0;                // the most for the head and the lists, so that it does not hold up the link
    std::optional<double> distant_bytes;  // the distant tier's share of each snapshot, if the link is limited
};

// Fits what one client is sent to its link. It tells a RateControl what the client's acknowledgements show, and turns
// the resulting limit into how much each snapshot may hold. Only when the least is still too much are snapshots left
// out.
class SnapshotPacer {
public:
    explicit SnapshotPacer(std::optional<net::ByteRate> known_limit);

    // `stamp` is the client's clock when it sent them, in milliseconds.
    void acknowledge(protocol::SnapshotAcks acks, std::uint16_t stamp, Time now);

    // Call it once for each of the client's turns, which are `interval` apart. False if this snapshot is to be left
    // out.
    [[nodiscard]] bool may_send(Time now, Ticks interval);

    // Reliable messages get at most a third of a limited link, so that a busy chat cannot stop the game.
    [[nodiscard]] bool may_send_message() const { return message_credit_ >= 0; }
    void count_message(std::size_t wire_bytes);

    void count_snapshot(Tick tick, std::size_t wire_bytes, Time now);

    [[nodiscard]] SnapshotAllowance allowance() const;

    // In kbit/s, while the client is getting less than it would on a better link.
    [[nodiscard]] std::optional<std::uint16_t> limit_to_show() const;

    // As SnapshotHead::withheld has it.
    [[nodiscard]] std::optional<std::uint16_t> withheld_to_show() const;

private:
    // Times and ticks are their low 16 bits. The bytes include the messages that went just before.
    struct Sent {
        std::uint16_t tick = 0;
        std::uint16_t milliseconds = 0;
        std::uint16_t wire_bytes = 0;
    };

    [[nodiscard]] std::optional<double> bytes_per_turn() const;
    void adjust_detail(std::size_t wire_bytes);

    double detail_;
    Ticks interval_ = protocol::snapshot_interval;
    double usual_bytes_ = 0;
    double message_credit_ = 0;
    std::size_t message_bytes_ = 0;  // since the last snapshot
    std::uint32_t sent_count_ = 0;
    std::uint32_t settled_count_ = 0;  // those before it are known to have arrived or not
    std::optional<std::uint16_t> first_delay_;
    std::optional<Time> last_progress_;
    Time last_sent_;
    std::uint16_t withheld_ = 0;
    int snapshots_to_show_withheld_ = 0;
    net::RateControl rate_;
    std::array<Sent, 128> sent_;
};

}  // namespace farplane::match
