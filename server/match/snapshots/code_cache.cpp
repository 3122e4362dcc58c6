#include "server/match/snapshots/code_cache.hpp"

#include <algorithm>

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

// The full tier has three places, since its baselines' ages differ with each client's round trip.
std::size_t place_for(protocol::Tier tier, protocol::DeltaBasis basis) {
    return tier == protocol::Tier::full ? static_cast<std::size_t>(basis.age.count()) % 3 : 3;
}

}  // namespace

void CodeCache::begin_tick(const ContactHistory& history) {
    history_ = &history;
    ship_count_ = history.newest().ships.size();
    object_count_ = history.newest().objects.size();
    tick_key_ += next_tick_key;
    if (tick_key_ == 0) {
        deltas_.clear();
        tick_key_ = next_tick_key;
    }
    deltas_.resize(ship_count_ + object_count_ + 1);
    slices_in_use_ = 0;
}

// Frames never shrink, so whatever is past the newest one's end has always been gone. All of those are coded alike.
std::size_t CodeCache::index_for(EntityId id) const {
    const std::size_t past_both = ship_count_ + object_count_;
    if (index_of(id) < sim::max_ships) return index_of(id) < ship_count_ ? index_of(id) : past_both;
    return std::min(ship_count_ + index_of(id) - sim::max_ships, past_both);
}

void CodeCache::prefetch_for(const protocol::IdList& members) const {
    for (const EntityId id : members.ids()) protocol::prefetch(&deltas_[index_for(id)]);
}

void CodeCache::write_deltas(BitWriter& bits, protocol::Tier tier, const protocol::IdList& members,
                             const protocol::DeltaBases& bases) {
    // A copy stays in registers while bytes are written.
    BitWriter local = bits;
    for (std::size_t i = 0; const EntityId id : members.ids()) {
        const protocol::DeltaBasis basis = bases[i++];
        const std::uint32_t key = tick_key_ | key_of(tier, basis);
        CodedDelta& coded = deltas_[index_for(id)].places[place_for(tier, basis)];
        if (coded.key == key) {
            const auto bit_count = static_cast<int>(coded.bit_count);
            local.write(coded.first_bits, std::min(bit_count, max_field_bits));
            if (bit_count > max_field_bits) local.write(coded.last_bits, bit_count - max_field_bits);
        } else {
            bits = local;
            code_delta(bits, id, tier, basis, coded, key);
            local = bits;
        }
    }
    bits = local;
}

// The delta goes straight into the snapshot, and is read back from there.
void CodeCache::code_delta(BitWriter& bits, EntityId id, protocol::Tier tier, protocol::DeltaBasis basis,
                           CodedDelta& place, std::uint32_t key) const {
    protocol::WireContact old;
    protocol::WireContact earlier;
    protocol::Baseline baseline{.age = basis.age};
    if (basis.age != Ticks::zero()) {
        old = coarsened(history_->frame(basis.age)[id], basis.tier);
        baseline.contact = &old;
    }
    if (basis.has_earlier) {
        earlier = coarsened(history_->frame(basis.age + protocol::spacing_of(tier))[id], tier);
        baseline.earlier = &earlier;
    }
    const std::size_t start = bits.bits_written();
    protocol::write_delta(bits, coarsened(history_->newest()[id], tier), tier, baseline);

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
    for (const CodedSlice& coded : std::span(slices_).first(slices_in_use_)) {
        if (coded.slice == &slice && coded.age == age) return coded.bytes;
    }

    // Past this many, which only clients that have fallen behind ask for, the last place is used again.
    constexpr std::size_t most_slices = 32;
    slices_in_use_ = std::min(slices_in_use_ + 1, most_slices);
    slices_.resize(std::max(slices_.size(), slices_in_use_));
    CodedSlice& coded = slices_[slices_in_use_ - 1];

    std::array<std::byte, protocol::max_slice_bytes> buffer;
    BitWriter bits(buffer);
    const protocol::Edition& edition = slice.at(slice.edition);
    protocol::write_slice(bits, {slice.id, slice.edition % protocol::editions_remembered, age, edition.tick},
                          edition.contacts, age > 0 ? &slice.at(slice.edition - age) : nullptr);
    coded.slice = &slice;
    coded.age = age;
    coded.bytes.assign(bits.written().begin(), bits.written().end());
    return coded.bytes;
}

}  // namespace farplane::match
