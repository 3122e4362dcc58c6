#include "shared/sight/survey.hpp"

#include <algorithm>
#include <bit>

#include "shared/sight/ship_contact.hpp"
#include "shared/sim/entities.hpp"

namespace farplane {
namespace {

constexpr Ticks battle_lasts{30};

// A pilot sees about this many ships, and the turrets and pickups within this range.
constexpr std::size_t ships_in_sight = 24;
constexpr Fixed fixture_range = 3000_fx;

Contact contact_of(EntityId id, const Device& device) {
    return {.id = id,
            .kind = device.kind,
            .type = device.type,
            .team = device.team,
            .life = static_cast<std::uint8_t>(device.life % contact_lives),
            .pose = device.pose,
            .velocity = device.velocity,
            .hull = to_fixed(device.hull),
            .flags = {.firing = device.firing,
                      .invulnerable = device.invulnerable,
                      .carrying = traits_of(device.kind).carriable && device.owner != EntityId::none,
                      .displaced = device.displaced}};
}

// Rises with a squared distance, four steps to each doubling.
std::size_t band_of(std::int32_t squared_distance) {
    const auto value = static_cast<std::uint32_t>(squared_distance) | 4U;
    const int top = 31 - std::countl_zero(value);
    return static_cast<std::size_t>(top) * 4 + (value >> (top - 2) & 3U);
}

}  // namespace

void list_contacts(const World& world, std::vector<Contact>& out) {
    out.clear();
    for_each_live_ship(world, [&](EntityId id, const Ship& ship) {
        const bool firing = world.tick < ship.burst_ends;
        out.push_back(ship_contact(static_cast<ShipId>(id), ship.flight, ship.condition, ship.input, firing));
    });
    for (std::size_t i = 0; i < world.devices.size(); ++i) {
        if (world.devices[i].alive) out.push_back(contact_of(device_id(i), world.devices[i]));
    }
}

std::vector<Cluster> find_clusters(const World& world) {
    constexpr int cell_bits = 12;
    constexpr int side = 8;
    struct Tally {
        WideVec3 sum;
        std::int64_t ships = 0;
    };
    std::vector<Tally> tallies(std::size_t{3} * side * side * side);
    for_each_live_ship(world, [&](EntityId, const Ship& ship) {
        const auto cell = [](Fixed coordinate) {
            return static_cast<std::size_t>((coordinate.floor() >> cell_bits) + side / 2);
        };
        const Vec3 p = ship.flight.pose.position;
        Tally& tally = tallies[((cell(p.z) * side + cell(p.y)) * side + cell(p.x)) * 3 + index_of(ship.condition.team)];
        tally = {tally.sum + widen(p), tally.ships + 1};
    });

    std::vector<Cluster> clusters;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        const auto [sum, ships] = tallies[i];
        if (ships == 0) continue;
        clusters.push_back({narrow({sum.x / ships, sum.y / ships, sum.z / ships}), static_cast<Team>(i % 3),
                            static_cast<std::uint16_t>(ships)});
    }
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::ships);
    clusters.resize(std::min(clusters.size(), max_clusters));
    return clusters;
}

void Survey::update(const World& world, const Rules& rules) {
    list_contacts(world, contacts_);
    places_.resize(max_entities + 1);
    ships_.clear();
    fixtures_.clear();
    for (std::uint16_t place = 0; const Contact& contact : contacts_) {
        places_[index_of(contact.id)] = place;
        if (contact.kind == ContactKind::ship) ships_.add(contact.pose.position);
        if (!traits_of(contact.kind).flies) fixtures_.push_back(place);
        ++place;
    }
    if (sight_.battle.empty() || std::chrono::abs(world.tick - battle_found_) >= battle_lasts) {
        sight_.battle = find_clusters(world);
        battle_found_ = world.tick;
    }
    world_ = &world;
    sight_.rules = &rules;
    sight_.tick = world.tick;
    sight_.round = world.round;
}

const Sight& Survey::sight_of(ShipId id, Scope scope) {
    const Ship& ship = (*world_)[id];
    sight_.own = OwnShip{id, ship.flight, ship.condition, ship.input, ship.flight.pose};
    chosen_.clear();
    choose(ship.input.target);
    choose(ship.condition.attacker);
    choose(ship.condition.incoming_missile);
    if (scope != Scope::focus && ship.condition.alive) {
        choose_nearest_ships(ship.flight.pose.position);
        choose_fixtures(ship.flight.pose.position);
    }
    std::ranges::sort(chosen_);
    sight_.contacts.clear();
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
        const Contact& contact = contacts_[chosen_[i]];
        if (contact.id != entity_of(id) && (i == 0 || chosen_[i] != chosen_[i - 1])) sight_.contacts.push_back(contact);
    }
    return sight_;
}

void Survey::choose(EntityId id) {
    if (id >= EntityId::none) return;
    const std::uint16_t place = places_[index_of(id)];
    if (place < contacts_.size() && contacts_[place].id == id) chosen_.push_back(place);
}

// Counting a sample of the ships into bands of distance finds a range that holds about enough, without a sort.
void Survey::choose_nearest_ships(Vec3 position) {
    const std::span<const std::int32_t> gaps = ships_.squared_distances(position);
    const std::size_t stride = gaps.size() > 4 * ships_in_sight ? 4 : 1;
    std::array<std::uint16_t, 128> counts{};
    for (std::size_t i = 0; i < gaps.size(); i += stride) ++counts[band_of(gaps[i])];
    std::size_t bands = 0;
    for (std::size_t seen = 0; bands < counts.size() - 4 && seen < ships_in_sight;) seen += counts[bands++] * stride;

    const auto limit = static_cast<std::int32_t>(((std::uint64_t{4 + bands % 4} << (bands / 4)) >> 2) - 1);
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i] <= limit) chosen_.push_back(static_cast<std::uint16_t>(i));
    }
}

void Survey::choose_fixtures(Vec3 position) {
    for (const std::uint16_t place : fixtures_) {
        const Contact& contact = contacts_[place];
        if (is_objective(contact.kind) || within(position, contact.pose.position, fixture_range))
            chosen_.push_back(place);
    }
}

}  // namespace farplane
