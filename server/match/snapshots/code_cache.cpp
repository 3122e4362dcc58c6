#include "server/match/snapshots/code_cache.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {
namespace {

// A key has the basis and the tier in its low bits, and above them a count of ticks.
constexpr std::uint32_t next_tick_key = 1U << 10;

std::uint32_t key_of(protocol::Tier tier, protocol::DeltaBasis basis) {
    const auto snapshots = static_cast<std::size_t>(basis.age / protocol::snapshot_interval);
    return static_cast<std::uint32_t>(snapshots << 5 | index_of(tier) << 3 | index_of(basis.tier) << 1 |
                                      (basis.has_earlier ? 1U : 0U));
}

// What is joining a list has a place of its own, so that it does not push out a delta that many need.
constexpr std::size_t place_for_the_unusual = 3;

// The full tier has two places, since its baselines' ages differ with each client's round trip.
std::size_t place_for(protocol::Tier tier, protocol::DeltaBasis basis) {
    return tier == protocol::Tier::full ? static_cast<std::size_t>(basis.age / protocol::snapshot_interval) & 1 : 2;
}

}  // namespace

void CodeCache::begin_tick(const ContactHistory& history) {
    history_ = &history;
    last_index_ = sim::max_ships + history.newest().objects.size();
    tick_key_ += next_tick_key;
    if (tick_key_ == 0) {
        deltas_.clear();
        tick_key_ = next_tick_key;
    }
    deltas_.resize(last_index_ + 1);
}

void CodeCache::prefetch_for(const protocol::IdList& members) const {
    for (const EntityId id : members.ids()) protocol::prefetch(&deltas_[index_for(id)]);
}

void CodeCache::write_deltas(BitWriter& bits, protocol::Tier tier, const protocol::IdList& members,
                             const protocol::DeltaBases& bases) {
    // Those with an unusual basis will most likely have to be coded, from frames that are not in the cache.
    const std::span<const EntityId> ids = members.ids();
    for (protocol::Places left = bases.unusual; left != 0; left &= left - 1) {
        const auto place = static_cast<std::size_t>(std::countr_zero(left));
        protocol::prefetch(&history_->newest()[ids[place]]);
        protocol::prefetch(&history_->frame(bases.others[place].age)[ids[place]]);
    }

    const std::uint32_t usual_key = tick_key_ | key_of(tier, bases.usual);
    const std::size_t usual_place = place_for(tier, bases.usual);
    BitWriter local = bits;  // A copy stays in registers while bytes are written.
    for (std::size_t i = 0; i < ids.size(); ++i) {
        std::uint32_t key = usual_key;
        std::size_t place = usual_place;
        if (!bases.is_usual(i)) [[unlikely]] {
            key = tick_key_ | key_of(tier, bases.others[i]);
            place = place_for_the_unusual;
        }
        CodedDelta& coded = deltas_[index_for(ids[i])].places[place];
        if (coded.key == key) {
            const auto bit_count = static_cast<int>(coded.bit_count);
            local.write(coded.first_bits, std::min(bit_count, max_field_bits));
            if (bit_count > max_field_bits) local.write(coded.last_bits, bit_count - max_field_bits);
        } else {
            bits = local;
            code_delta(bits, ids[i], tier, bases[i], coded, key);
            local = bits;
        }
    }
    bits = local;
}

// The delta goes straight into the snapshot, and is read back from there.
void CodeCache::code_delta(BitWriter& bits, EntityId id, protocol::Tier tier, protocol::DeltaBasis basis,
                           CodedDelta& place, std::uint32_t key) const {
    // The full tier's contacts are used as they are in the frames, and the others' are rounded into these.
    std::array<std::optional<protocol::WireContact>, 3> rounded;
    const auto as_sent = [&](std::size_t slot, Ticks age, protocol::Tier in) {
        const protocol::WireContact& exact = history_->frame(age)[id];
        return in == protocol::Tier::full ? &exact : &rounded[slot].emplace(coarsened(exact, in));
    };
    protocol::Baseline baseline{.age = basis.age};
    if (basis.age != Ticks::zero()) baseline.contact = as_sent(0, basis.age, basis.tier);
    if (basis.has_earlier) baseline.earlier = as_sent(1, basis.age + protocol::spacing_of(tier), tier);
    const std::size_t start = bits.bits_written();
    protocol::write_delta(bits, *as_sent(2, {}, tier), tier, baseline);

    const auto bit_count = static_cast<int>(bits.bits_written() - start);
    constexpr std::size_t reach_of_a_load = 8;
    if (bits.failed() || bit_count > CodedDelta::most_bits || bits.bits_left() < 8 * reach_of_a_load) return;
    const std::span<const std::byte> written = bits.written().subspan(start / 8);
    BitReader reader({written.data(), written.size() + reach_of_a_load - 1});
    reader.read(static_cast<int>(start % 8));
    const std::uint64_t first_bits = reader.read(std::min(bit_count, max_field_bits));
    const std::uint64_t last_bits = reader.read(std::max(bit_count - max_field_bits, 0));
    constexpr std::uint64_t first_mask = low_bits(~std::uint64_t{0}, max_field_bits);
    place = {first_bits & first_mask, static_cast<std::uint8_t>(bit_count), static_cast<std::uint32_t>(last_bits), key};
}

std::span<const std::byte> CodeCache::slice_bytes(const SliceCarousel::Slice& slice, std::uint32_t age) {
    if (index_of(slice.id) >= slices_.size()) slices_.resize(index_of(slice.id) + 1);
    CodedSlice& coded = slices_[index_of(slice.id)][age];
    const protocol::Edition& edition = slice.at(slice.edition);

    // Numbers begin again with each round, but ticks go on.
    if (coded.tick == edition.tick && coded.edition == slice.edition) return coded.bytes;

    std::array<std::byte, protocol::max_slice_bytes> buffer;
    BitWriter bits(buffer);
    protocol::write_slice(bits,
                          {slice.id, slice.edition % protocol::editions_remembered, age, edition.tick, edition.tier},
                          edition.contacts, age > 0 ? &slice.at(slice.edition - age) : nullptr);
    coded.tick = edition.tick;
    coded.edition = slice.edition;
    coded.bytes.assign(bits.written().begin(), bits.written().end());
    return coded.bytes;
}

}  // namespace farplane::match
