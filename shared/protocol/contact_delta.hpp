#pragma once

#include "shared/archive/bits.hpp"
#include "shared/protocol/wire_contact.hpp"

namespace farplane::protocol {

// What the receiver is known to hold of a contact. Without a baseline, or with one that is gone, the contact is sent
// whole.
struct Baseline {
    const WireContact* contact = nullptr;
    Ticks age{};

    // The same contact one period of its tier before that, if the receiver holds it too. It shows how the contact was
    // turning and speeding up.
    const WireContact* earlier = nullptr;
};

// With an older baseline than this, `earlier` is of no help, and is ignored.
inline constexpr Ticks longest_trend{16};

// No delta is longer.
inline constexpr std::size_t max_delta_bytes = 52;

// The contact must have been `coarsened` for the tier.
void write_delta(BitWriter& bits, const WireContact& contact, Tier tier, const Baseline& baseline);

// A contact that is out of range fails the reader.
void read_delta(BitReader& bits, EntityId id, Tier tier, const Baseline& baseline, WireContact& contact);

}  // namespace farplane::protocol
