#include "shared/protocol/slice.hpp"

namespace farplane::protocol {
namespace {

constexpr int slice_bits = std::bit_width(slice_count - 1);
constexpr int edition_bits = std::bit_width(editions_remembered - 1);
constexpr int tick_bits = 11;
constexpr std::size_t header_bits = slice_bits + 2 * edition_bits + tick_bits + 1;
static_assert(slice_count == 1U << slice_bits && editions_remembered == 1U << edition_bits);

}  // namespace

void write_slice(BitWriter& bits, const SliceHeader& header, const ContactList& contacts, const Edition* baseline) {
    bits.write(index_of(header.slice), slice_bits);
    bits.write(header.edition, edition_bits);
    bits.write(header.baseline_age, edition_bits);
    bits.write(low_bits(header.tick.raw, tick_bits), tick_bits);
    bits.write(header.tier == Tier::remote, 1);

    const IdList old_ids = baseline != nullptr ? ids_of(baseline->contacts) : IdList();
    const Ticks age = baseline != nullptr ? header.tick - baseline->tick : Ticks::zero();
    DeltaBases bases;
    write_members(bits, header.tier, ids_of(contacts), {old_ids.ids(), age}, {}, bases);
    for (const WireContact& contact : contacts) {
        const WireContact* old = baseline != nullptr ? find_in(baseline->contacts, contact.id) : nullptr;
        write_delta(bits, contact, header.tier, {old, age});
    }
    pad_to_byte(bits);
}

SliceHeader read_slice_header(BitReader& bits, Tick snapshot) {
    SliceHeader header;
    header.slice = static_cast<SliceId>(bits.read(slice_bits));
    header.edition = bits.read(edition_bits);
    header.baseline_age = bits.read(edition_bits);
    const std::uint64_t ticks_before = low_bits(snapshot.raw - bits.read(tick_bits), tick_bits);
    header.tick = snapshot - Ticks(static_cast<int>(ticks_before));
    header.tier = bits.read(1) != 0 ? Tier::remote : Tier::distant;
    return header;
}

void read_slice(BitReader& bits, const SliceHeader& header, const Edition* baseline, ContactList& contacts,
                ShipUpdates& ships) {
    const Edition none{header.tick};
    const Edition& old = baseline != nullptr ? *baseline : none;
    read_distant_list(bits, header.tier, old.contacts, header.tick - old.tick, contacts, ships);
    const std::size_t unpadded = bits.bits_read();
    skip_padding(bits);
    ships.bits += header_bits + bits.bits_read() - unpadded;

    const auto belongs = [&](const WireContact& contact) {
        return !contact.gone && slice_of(contact.id) == header.slice;
    };
    if (!std::ranges::all_of(contacts, belongs)) bits.fail();
}

}  // namespace farplane::protocol
