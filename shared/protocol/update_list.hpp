#pragma once

#include <array>
#include <functional>
#include <vector>

#include "shared/protocol/contact_delta.hpp"

namespace farplane::protocol {

inline constexpr Ticks snapshot_interval{2};
inline constexpr Ticks max_baseline_age = 40 * snapshot_interval;
inline constexpr std::size_t max_updates_per_tier = 255;

// How often a watcher hears of a contact. A snapshot ends with one list of updates for each tier, in this order.
enum class Tier : std::uint8_t { full, reduced, distant };
inline constexpr std::array all_tiers{Tier::full, Tier::reduced, Tier::distant};

// A contact is sent in every snapshot, in every 4th or in every 16th.
[[nodiscard]] constexpr std::uint32_t period_of(Tier tier) { return 1U << (2 * index_of(tier)); }

// A delta that is written once, and copied into the snapshot of every watcher that has its baseline.
struct CodedDelta {
    const std::uint64_t* words = nullptr;  // of max_field_bits each
    int bit_count = 0;
};

// Adds the words to `store`, which the result points into.
[[nodiscard]] CodedDelta code_delta(const WireContact& contact, Baseline baseline, std::vector<std::uint64_t>& store);

// Writes one tier's updates, by ascending id.
class UpdateListWriter {
public:
    // `usual_gap` is about how far apart the ids will be.
    UpdateListWriter(BitWriter& bits, std::size_t usual_gap);

    // False if there is no room for it and for the ends of the lists.
    bool add(EntityId id, Ticks baseline_age, CodedDelta delta);
    void finish();

private:
    BitWriter& bits_;
    int gap_order_;
    std::uint32_t next_id_ = 0;
    std::size_t count_ = 0;
    Ticks age_{};
};

struct Update {
    WireContact contact;
    Ticks baseline_age{};
    Tier tier{};
    std::uint16_t bit_count = 0;
};

// What the receiver was sent of a contact that long before this snapshot, or null.
using FindBaseline = std::function<const WireContact*(EntityId id, Ticks age)>;

// Reads every tier's list. A baseline that cannot be found fails the reader.
void read_updates(BitReader& bits, const FindBaseline& find_baseline, std::vector<Update>& updates);

}  // namespace farplane::protocol
