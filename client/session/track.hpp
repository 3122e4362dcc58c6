#pragma once

#include <optional>
#include <vector>

#include "client/session/match_clock.hpp"
#include "shared/protocol/wire_contact.hpp"

namespace farplane::session {

// One entity's updates, from whichever tiers they come, and where it is drawn between them and after the last.
//
// A near entity is drawn between two updates. A far one's come too seldom to wait for, so it flies on from the last.
// Each new update then shows that guess to be a little wrong. The error is kept as an offset, which fades over half of
// the time until the next, so that nothing is seen to jump, even when the entity passes from one tier to another.
class Track {
public:
    // What the client knows when an update arrives.
    struct Arrival {
        std::optional<TickMoment> drawn;  // when the entity was last drawn; without it, nothing is smoothed
        Ticks packet_interval = protocol::snapshot_interval;
    };

    // An update is ignored if it is older than the newest, or is coarser and comes before the next fine one is due.
    void add(const protocol::WireContact& contact, Tick tick, protocol::Tier tier, const Arrival& arrival);

    // It has died, as an event tells sooner than a slow tier would.
    void end_life(Tick tick);

    // The distant tier no longer has it.
    void note_absent(Tick tick, const Arrival& arrival);

    void clear();
    [[nodiscard]] bool empty() const { return keyframes_.empty(); }

    // What lies before the moment is forgotten, so for an earlier one the entity is flown backward.
    [[nodiscard]] std::optional<sight::Contact> contact_at(TickMoment moment);

private:
    struct Keyframe {
        sight::Contact contact;
        Tick tick;
        protocol::Tier tier{};
        bool gone = false;
        Vec3 bend;  // how far it is expected to stray from a straight line in the first second
    };

    struct Correction {
        Vec3 offset;
        Quat orientation;  // as it was drawn
        TickMoment began;
        Ticks length{};  // 0 if there is none
    };

    [[nodiscard]] static Vec3 flown_on(const Keyframe& keyframe, TickMoment moment);
    [[nodiscard]] static bool continues(const Keyframe& before, const Keyframe& after);
    [[nodiscard]] sight::Contact estimate(TickMoment moment) const;
    [[nodiscard]] sight::Contact corrected(TickMoment moment) const;

    std::vector<Keyframe> keyframes_;  // by tick; only the first is at or before the last moment
    bool has_begun_ = false;           // whether a moment has reached the first
    Correction correction_;
    std::optional<Tick> fades_in_from_;
    std::optional<Tick> faded_out_at_;
};

}  // namespace farplane::session
