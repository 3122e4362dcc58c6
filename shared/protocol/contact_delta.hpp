#pragma once

#include "shared/archive/bits.hpp"
#include "shared/protocol/wire_contact.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::protocol {

// What the receiver is known to hold of a contact, `age` ago. Without one, the age is 0.
struct Baseline {
    const WireContact* contact = nullptr;
    Ticks age{};
};

// No delta is longer.
inline constexpr std::size_t max_delta_bytes = 42;

void write_delta(BitWriter& bits, const WireContact& contact, Baseline baseline);

// A contact that is out of range fails the reader.
void read_delta(BitReader& bits, EntityId id, Baseline baseline, WireContact& contact);

}  // namespace farplane::protocol
