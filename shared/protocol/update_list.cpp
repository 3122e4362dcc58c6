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

// std::popcount is a call into the library unless the compiler may assume a newer processor, and these are nearly
// empty.
std::uint32_t count_of(Places places) {
    std::uint32_t count = 0;
    for (; places != 0; places &= places - 1) ++count;
    return count;
}

void write_leavers(BitWriter& bits, Places leavers, std::size_t list_size) {
    bits.write_golomb(count_of(leavers), count_order);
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
    return {origin->age, origin->tier, false};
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

// The places in each of two lists of the ids that are in both.
struct Matches {
    Places in_first = 0;
    Places in_second = 0;
};

Matches match(std::span<const EntityId> first, std::span<const EntityId> second) {
    Matches matches;
    for (std::size_t i = 0, j = 0; i < first.size() && j < second.size();) {
        if (first[i] == second[j]) [[likely]] {
            matches.in_first |= Places{1} << i++;
            matches.in_second |= Places{1} << j++;
        } else if (first[i] < second[j]) {
            ++i;
        } else {
            ++j;
        }
    }
    return matches;
}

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
    auto earlier = held.earlier.begin();
    for (std::size_t place = 0; place < held.list.size(); ++place) {
        if ((leavers >> place & 1) != 0) continue;
        const WireContact& old = held.list[place];
        for (; joiner->id < old.id; ++joiner) read_member(*joiner);
        while (earlier != held.earlier.end() && earlier->id < old.id) ++earlier;
        const bool has_earlier = earlier != held.earlier.end() && earlier->id == old.id;
        read_member({old.id, {&old, held.age, has_earlier ? &*earlier : nullptr}});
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
    const Matches stayers = match(ids, baseline.ids);
    const Places all = low_bits(~Places{0}, static_cast<int>(ids.size()));
    const Places with_earlier = baseline.earlier.empty() ? all : match(ids, baseline.earlier).in_first;
    bases.usual = {baseline.age, tier, !baseline.earlier.empty()};
    bases.unusual = all & ~(stayers.in_first & with_earlier);
    for (Places recent = stayers.in_first & ~with_earlier; recent != 0; recent &= recent - 1) {
        bases.others[static_cast<std::size_t>(std::countr_zero(recent))] = {baseline.age, tier, false};
    }
    const Places leavers = low_bits(~stayers.in_second, static_cast<int>(baseline.ids.size()));
    Places joiners = all & ~stayers.in_first;

    write_leavers(bits, leavers, baseline.ids.size());
    bits.write_golomb(count_of(joiners), count_order);
    for (; joiners != 0; joiners &= joiners - 1) {
        const auto place = static_cast<std::size_t>(std::countr_zero(joiners));
        bases.others[place] = write_joiner(bits, ids[place], find_origin ? find_origin(ids[place]) : std::nullopt);
    }
}

IdList ids_of(const ContactList& list) {
    IdList ids;
    for (const WireContact& contact : list) ids.insert(contact.id);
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

void read_distant_list(BitReader& bits, Tier tier, const ContactList& baseline, Ticks age, ContactList& list,
                       ShipUpdates& ships) {
    list.clear();
    const std::size_t start = bits.bits_read();
    read_members(bits, tier, {baseline, age, {}}, {}, list, ships);
    ships.bits += bits.bits_read() - start;
}

}  // namespace farplane::protocol
