#include "shared/protocol/update_list.hpp"

namespace farplane::protocol {
namespace {

constexpr int order_bits = 3;
constexpr int max_gap_order = (1 << order_bits) - 1;
constexpr int age_bits = std::bit_width(unsigned{max_baseline_age / snapshot_interval});

// Room that an update leaves besides its delta: for the longest id and age, and for ending every tier's list.
constexpr int longest_gap_bits = 2 * static_cast<int>(std::bit_width(sim::max_entities)) + 1;
constexpr int empty_list_bits = order_bits + max_gap_order + 1;
constexpr std::size_t reserved_bits = longest_gap_bits + (1 + age_bits) + all_tiers.size() * empty_list_bits;

}  // namespace

CodedDelta code_delta(const WireContact& contact, Baseline baseline, std::vector<std::uint64_t>& store) {
    std::array<std::byte, max_delta_bytes + sizeof(std::uint64_t)> bytes{};
    BitWriter writer(bytes);
    write_delta(writer, contact, baseline);

    const std::size_t first = store.size();
    for (BitReader reader(bytes); reader.bits_read() < writer.bits_written();)
        store.push_back(reader.read(max_field_bits));
    return {&store[first], static_cast<int>(writer.bits_written())};
}

UpdateListWriter::UpdateListWriter(BitWriter& bits, std::size_t usual_gap)
    : bits_(bits), gap_order_(std::min(static_cast<int>(std::bit_width(usual_gap / 2)), max_gap_order)) {
    bits_.write(static_cast<std::uint64_t>(gap_order_), order_bits);
}

bool UpdateListWriter::add(EntityId id, Ticks baseline_age, CodedDelta delta) {
    if (bits_.bits_left() < static_cast<std::size_t>(delta.bit_count) + reserved_bits || count_ == max_updates_per_tier)
        return false;
    ++count_;

    // A copy stays in registers while bytes are written.
    BitWriter bits = bits_;

    // A gap of 0 ends the list.
    const auto after = static_cast<std::uint32_t>(id) + 1;
    bits.write_golomb(after - next_id_, gap_order_);
    next_id_ = after;

    if (baseline_age == age_) {
        bits.write(0, 1);
    } else {
        // A 1 for "another age", and then the age.
        const auto snapshots = static_cast<std::uint64_t>(baseline_age / snapshot_interval);
        bits.write((snapshots << 1) | 1, 1 + age_bits);
        age_ = baseline_age;
    }

    for (int left = delta.bit_count; left > 0; left -= max_field_bits)
        bits.write(*delta.words++, std::min(left, max_field_bits));
    bits_ = bits;
    return true;
}

void UpdateListWriter::finish() { bits_.write_golomb(0, gap_order_); }

void read_updates(BitReader& bits, const FindBaseline& find_baseline, std::vector<Update>& updates) {
    updates.clear();
    for (const Tier tier : all_tiers) {
        const auto gap_order = static_cast<int>(bits.read(order_bits));
        std::uint32_t next_id = 0;
        Ticks age{};
        for (std::size_t count = 0; !bits.failed(); ++count) {
            const std::size_t start = bits.bits_read();
            const std::uint32_t gap = bits.read_golomb(gap_order);
            if (gap == 0) break;
            next_id += gap;
            if (next_id > sim::max_entities || count == max_updates_per_tier) return bits.fail();
            const auto id = static_cast<EntityId>(next_id - 1);

            if (bits.read(1) != 0) age = static_cast<int>(bits.read(age_bits)) * snapshot_interval;
            Baseline baseline{.age = age};
            if (age != Ticks::zero()) {
                baseline.contact = find_baseline(id, age);
                if (baseline.contact == nullptr || baseline.contact->gone) return bits.fail();
            }
            Update& update = updates.emplace_back();
            read_delta(bits, id, baseline, update.contact);
            update.baseline_age = age;
            update.tier = tier;
            update.bit_count = static_cast<std::uint16_t>(bits.bits_read() - start);
        }
    }
}

}  // namespace farplane::protocol
