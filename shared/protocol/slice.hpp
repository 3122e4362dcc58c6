#pragma once

// The distant tier is cut by id into slices of 32, which take turns. Each turn of a slice makes a new edition of it: a
// list of its ships and objectives that are alive. An edition is coded against an earlier one, in whole bytes, so the
// server codes it once for everyone who has acknowledged that one, and copies it into their snapshots.

#include "shared/protocol/update_list.hpp"

namespace farplane::protocol {

inline constexpr std::size_t ids_per_slice = 32;
inline constexpr std::size_t slice_count = sim::max_entities / ids_per_slice + 1;
static_assert(ids_per_slice <= IdList::capacity - IdList::kept_room && sim::max_ships % ids_per_slice == 0);

// Both ends remember this many editions of each slice.
inline constexpr std::size_t editions_remembered = 8;

// No slice is longer, with its header.
inline constexpr std::size_t max_slice_bytes = 32 + ids_per_slice * (max_delta_bytes + 3);

enum class SliceId : std::uint16_t {};

[[nodiscard]] constexpr SliceId slice_of(EntityId id) { return static_cast<SliceId>(index_of(id) / ids_per_slice); }
[[nodiscard]] constexpr EntityId first_id_of(SliceId slice) {
    return static_cast<EntityId>(index_of(slice) * ids_per_slice);
}

// Whether the distant tier has it. What is small or short-lived is only for those who are near.
[[nodiscard]] constexpr bool is_seen_from_afar(sim::ContactKind kind) {
    return kind == sim::ContactKind::ship || sim::is_objective(kind) || sim::is_hard_point(kind);
}

// Slices begin and end on a byte.
inline void pad_to_byte(BitWriter& bits) { bits.write(0, static_cast<int>(bits.bits_left() % 8)); }
inline void skip_padding(BitReader& bits) { bits.read(static_cast<int>(bits.bits_left() % 8)); }

struct Edition {
    Tick tick;
    ContactList contacts;
    Tier tier = Tier::distant;  // or remote
};

struct SliceHeader {
    SliceId slice{};
    std::size_t edition = 0;       // its number, modulo editions_remembered
    std::size_t baseline_age = 0;  // in editions; 0 if there is none
    Tick tick;                     // up to 2,047 ticks before the snapshot's
    Tier tier = Tier::distant;     // or remote

    friend bool operator==(const SliceHeader&, const SliceHeader&) = default;
};

// The contacts must have been `coarsened` for the header's tier. Null `baseline` goes with an age of 0.
void write_slice(BitWriter& bits, const SliceHeader& header, const ContactList& contacts, const Edition* baseline);

[[nodiscard]] SliceHeader read_slice_header(BitReader& bits, Tick snapshot);

// Reads what follows the header. A contact that is of another slice, or gone, fails the reader.
void read_slice(BitReader& bits, const SliceHeader& header, const Edition* baseline, ContactList& contacts,
                ShipUpdates& ships);

}  // namespace farplane::protocol
