#pragma once

#include <functional>
#include <memory>

#include "client/session/predictor.hpp"
#include "client/session/snapshot_reader.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// The unreliable half of one connection: snapshots in, inputs out, and the Sight between them.
class Play {
public:
    Play(std::optional<ShipId> own, SessionTotals& totals, SessionSamples& samples, Time now);

    void start_round(std::uint8_t number, std::shared_ptr<const Rules> rules);

    // Call it before the socket is read, which then hides the wait for memory.
    void prefetch_for_next() const;

    // False if it was of no use.
    bool receive(ByteView snapshot, Time now);

    // Sets the clocks by what was received, and flies the ticks that are due.
    void advance(Time now, const std::function<Input()>& steer);

    [[nodiscard]] std::optional<InputPacket> packet_due(Time now);
    void watch(const Viewpoint& viewpoint) { viewpoint_ = viewpoint; }

    // Whether this round's snapshots have begun, and `look` may be called.
    [[nodiscard]] bool under_way() const { return under_way_; }
    [[nodiscard]] const std::shared_ptr<const Rules>& rules() const { return rules_; }

    // Fills in the time, the own ship, the contacts and the events.
    void look(Sight& sight, Scope scope);

    [[nodiscard]] LinkQuality link() const;

private:
    void confirm(Tick tick, const OwnState& own, Time now);
    void note_acknowledged(Tick newest_input, Time now);
    void note(const Event& event);
    void fly_due_ticks(bool clock_jumped, const std::function<Input()>& steer);
    [[nodiscard]] TickMoment drawn_moment() const;
    void list_in_scope(Scope scope);

    std::optional<ShipId> own_;
    SessionTotals& totals_;
    SessionSamples& samples_;
    std::shared_ptr<const Rules> rules_;
    bool under_way_ = false;

    SnapshotReader reader_;
    MatchClock clock_;
    Predictor predictor_;
    std::vector<Event> events_;  // not yet in a Sight
    std::vector<EntityId> ids_;
    Viewpoint viewpoint_;

    bool heard_in_this_update_ = false;
    std::optional<Echo> echo_;
    std::optional<Time> last_snapshot_;
    double loss_up_ = 0;

    Time last_advance_;
    Time last_sent_;
    int unsent_inputs_ = 0;
    std::optional<Tick> unacknowledged_;  // the oldest such input
};

}  // namespace farplane
