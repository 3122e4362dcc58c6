#pragma once

// A list of updates tells of some contacts at one tick. It is sent as its difference from an earlier list that the
// receiver has acknowledged: who has left, who has joined, and then a delta for each member. So a contact that stays in
// a list costs nothing for its id.

#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "shared/protocol/contact_delta.hpp"
#include "shared/protocol/id_list.hpp"

namespace farplane::protocol {

// Both ends remember the lists of this many snapshots.
inline constexpr std::size_t snapshots_remembered = 32;
inline constexpr Ticks max_baseline_age = int{snapshots_remembered - 1} * snapshot_interval;

// Which of the receiver's lists holds a member's baseline. It has no defaults, so that an array of them is not cleared.
struct DeltaBasis {
    Ticks age;  // 0 if there is none
    Tier tier;
    bool has_earlier;  // as in Baseline
};

// Where the receiver already has a contact that is joining a list: in an earlier list of another tier.
struct Origin {
    Tier tier{};
    Ticks age{};
    std::size_t place = 0;
    std::size_t list_size = 0;
};

// What a list is to be written against.
struct ListBaseline {
    std::span<const EntityId> ids;
    Ticks age{};                        // 0 if there is none
    std::span<const EntityId> earlier;  // the list one period before that, if it was acknowledged too
};

using FindOrigin = std::function<std::optional<Origin>(EntityId id)>;

// A set of places in a list.
using Places = std::uint64_t;
static_assert(IdList::capacity < std::numeric_limits<Places>::digits);

// The basis of each member of a list. Most have the usual one: they were in the baseline, and in the list before that.
struct DeltaBases {
    DeltaBasis usual;
    Places unusual;
    std::array<DeltaBasis, IdList::capacity> others;  // by place, for the unusual ones alone

    [[nodiscard]] bool is_usual(std::size_t place) const { return (unusual >> place & 1) == 0; }
    [[nodiscard]] DeltaBasis operator[](std::size_t place) const { return is_usual(place) ? usual : others[place]; }
};

// Writes who has left and joined, and gives the basis of each member. The caller then writes their deltas in order.
// `find_origin` may be empty.
void write_members(BitWriter& bits, Tier tier, const IdList& members, const ListBaseline& baseline,
                   const FindOrigin& find_origin, DeltaBases& bases);

// Comes before the members of a listed tier. If it returns false the list is empty, and nothing follows.
bool write_list_header(BitWriter& bits, const IdList& members, const ListBaseline& baseline);

// A list as the receiver holds it, by ascending id.
using ContactList = std::vector<WireContact>;

[[nodiscard]] IdList ids_of(const ContactList& list);
[[nodiscard]] const WireContact* find_in(const ContactList& list, EntityId id);

// The receiver's list of this tier from that long ago, or null.
using FindList = std::function<const ContactList*(Tier tier, Ticks age)>;

// The living ships among some updates, and their bits with all that the lists' members cost.
struct ShipUpdates {
    std::size_t count = 0;
    std::size_t bits = 0;
    std::size_t baseline_ticks = 0;  // the sum of their baselines' ages
};

// Both replace `list`, and add to `ships`. A baseline that cannot be found fails the reader.
void read_list(BitReader& bits, Tier tier, const FindList& find_list, ContactList& list, ShipUpdates& ships);
void read_distant_list(BitReader& bits, Tier tier, const ContactList& baseline, Ticks age, ContactList& list,
                       ShipUpdates& ships);

}  // namespace farplane::protocol
