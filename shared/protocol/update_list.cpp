#include "shared/protocol/update_list.hpp"

namespace farplane::protocol {
namespace {

constexpr int age_bits = std::bit_width(snapshots_remembered - 1);
constexpr int id_bits = std::bit_width(sim::max_entities);
constexpr int origin_bits = 2;  // 0 for none, or else one more than a listed tier
constexpr int count_order = 0;

int place_bits(std::size_t list_size) {
    return static_cast<int>(std::bit_width(std::max<std::size_t>(list_size, 1) - 1));
}

void write_age(BitWriter& bits, Ticks age) {
    bits.write(static_cast<std::uint64_t>(age / snapshot_interval), age_bits);
}
Ticks read_age(BitReader& bits) { return static_cast<int>(bits.read(age_bits)) * snapshot_interval; }

// A set of places in a list.
using Places = std::uint64_t;
static_assert(IdList::capacity <= std::numeric_limits<Places>::digits);

void write_leavers(BitWriter& bits, Places leavers, std::size_t list_size) {
    bits.write_golomb(static_cast<std::uint32_t>(std::popcount(leavers)), count_order);
    for (; leavers != 0; leavers &= leavers - 1) {
        bits.write(static_cast<std::uint64_t>(std::countr_zero(leavers)), place_bits(list_size));
    }
}

Places read_leavers(BitReader& bits, std::size_t list_size) {
    const std::size_t count = bits.read_golomb(count_order);
    if (count > list_size) bits.fail();
    Places leavers = 0;
    for (std::size_t i = 0; i < count && !bits.failed(); ++i) leavers |= Places{1} << bits.read(place_bits(list_size));
    return leavers;
}

// Returns its basis.
DeltaBasis write_joiner(BitWriter& bits, EntityId id, const std::optional<Origin>& origin) {
    bits.write(origin ? index_of(origin->tier) + 1 : 0, origin_bits);
    if (!origin) {
        bits.write(index_of(id), id_bits);
        return {};
    }
    write_age(bits, origin->age);
    bits.write(origin->place, place_bits(origin->list_size));
    return {origin->age, origin->tier};
}

struct Member {
    EntityId id = EntityId::none;
    Baseline baseline;
};

// None, with the reader failed, if it names what is not there.
Member read_joiner(BitReader& bits, const FindList& find_list) {
    const std::uint64_t origin = bits.read(origin_bits);
    Member joiner;
    if (origin == 0) {
        joiner.id = static_cast<EntityId>(bits.read(id_bits));
    } else if (const Ticks age = read_age(bits); find_list) {
        const ContactList* list = find_list(listed_tiers[origin - 1], age);
        const std::size_t size = list != nullptr ? list->size() : 0;
        if (const std::size_t place = bits.read(place_bits(size)); place < size) {
            joiner = {(*list)[place].id, {&(*list)[place], age}};
        }
    }
    if (joiner.id >= EntityId::none) bits.fail();
    return joiner;
}

// Finds the members of one list in another, for ids that only rise.
template <typename List, typename IdOf>
class Cursor {
public:
    Cursor(const List& list, IdOf id_of) : next_(list.begin()), end_(list.end()), id_of_(id_of) {}

    const typename List::value_type* find(EntityId id) {
        while (next_ != end_ && std::invoke(id_of_, *next_) < id) ++next_;
        return next_ != end_ && std::invoke(id_of_, *next_) == id ? &*next_ : nullptr;
    }

private:
    std::ranges::iterator_t<const List> next_;
    std::ranges::iterator_t<const List> end_;
    IdOf id_of_;
};

struct HeldBaseline {
    const ContactList& list;
    Ticks age;
    const ContactList& earlier;
};

void read_members(BitReader& bits, Tier tier, const HeldBaseline& held, const FindList& find_list, ContactList& list,
                  ShipUpdates& ships) {
    const Places leavers = read_leavers(bits, held.list.size());
    const std::size_t joiner_count = bits.read_golomb(count_order);
    if (joiner_count > IdList::capacity) return bits.fail();
    std::array<Member, IdList::capacity + 1> joiners;  // ended by one that is none
    for (Member& joiner : std::span(joiners).first(joiner_count)) joiner = read_joiner(bits, find_list);

    const auto read_member = [&](const Member& member) {
        if (list.size() == IdList::capacity || (!list.empty() && list.back().id >= member.id)) bits.fail();
        if (bits.failed()) return;
        const std::size_t start = bits.bits_read();
        WireContact& contact = list.emplace_back();
        read_delta(bits, member.id, tier, member.baseline, contact);
        if (!ship_of(member.id)) {
            ships.bits -= bits.bits_read() - start;
        } else if (!contact.gone) {
            ++ships.count;
            ships.baseline_ticks += static_cast<std::size_t>(member.baseline.age.count());
        }
    };

    const Member* joiner = joiners.data();
    Cursor earlier(held.earlier, &WireContact::id);
    for (std::size_t place = 0; place < held.list.size(); ++place) {
        if ((leavers >> place & 1) != 0) continue;
        const WireContact& old = held.list[place];
        for (; joiner->id < old.id; ++joiner) read_member(*joiner);
        read_member({old.id, {&old, held.age, earlier.find(old.id)}});
    }
    for (; joiner->id < EntityId::none; ++joiner) read_member(*joiner);
}

}  // namespace

bool write_list_header(BitWriter& bits, const IdList& members, const ListBaseline& baseline) {
    bits.write(members.size() > 0, 1);
    if (members.size() == 0) return false;
    write_age(bits, baseline.age);
    bits.write(!baseline.earlier.empty(), 1);
    return true;
}

void write_members(BitWriter& bits, Tier tier, const IdList& members, const ListBaseline& baseline,
                   const FindOrigin& find_origin, DeltaBases& bases) {
    const std::span<const EntityId> ids = members.ids();
    Places leavers = low_bits(~Places{0}, static_cast<int>(baseline.ids.size()));
    Places joiners = 0;
    Cursor old(baseline.ids, std::identity());
    Cursor earlier(baseline.earlier, std::identity());
    for (std::size_t place = 0; place < ids.size(); ++place) {
        if (const EntityId* stayer = old.find(ids[place])) {
            leavers ^= Places{1} << (stayer - baseline.ids.data());
            bases[place] = {baseline.age, tier, earlier.find(ids[place]) != nullptr};
        } else {
            joiners |= Places{1} << place;
        }
    }

    write_leavers(bits, leavers, baseline.ids.size());
    bits.write_golomb(static_cast<std::uint32_t>(std::popcount(joiners)), count_order);
    for (; joiners != 0; joiners &= joiners - 1) {
        const auto place = static_cast<std::size_t>(std::countr_zero(joiners));
        bases[place] = write_joiner(bits, ids[place], find_origin ? find_origin(ids[place]) : std::nullopt);
    }
}

IdList ids_of(const ContactList& list) {
    IdList ids;
    for (const WireContact& contact : list) ids.append_if(contact.id, true);
    return ids;
}

const WireContact* find_in(const ContactList& list, EntityId id) {
    const auto found = std::ranges::lower_bound(list, id, {}, &WireContact::id);
    return found != list.end() && found->id == id ? &*found : nullptr;
}

void read_list(BitReader& bits, Tier tier, const FindList& find_list, ContactList& list, ShipUpdates& ships) {
    list.clear();
    const std::size_t start = bits.bits_read();
    if (bits.read(1) == 0) return;

    const ContactList none;
    const Ticks age = read_age(bits);
    const Ticks earlier_age = age + spacing_of(tier);
    const ContactList* baseline = age == Ticks::zero() ? &none : find_list(tier, age);
    const ContactList* earlier = bits.read(1) == 0 ? &none : find_list(tier, earlier_age);
    if (baseline == nullptr || earlier == nullptr) return bits.fail();

    read_members(bits, tier, {*baseline, age, *earlier}, find_list, list, ships);
    ships.bits += bits.bits_read() - start;
}

void read_distant_list(BitReader& bits, const ContactList& baseline, Ticks age, ContactList& list, ShipUpdates& ships) {
    list.clear();
    const std::size_t start = bits.bits_read();
    read_members(bits, Tier::distant, {baseline, age, {}}, {}, list, ships);
    ships.bits += bits.bits_read() - start;
}

}  // namespace farplane::protocol
