#include "shared/sight/sight_builder.hpp"

#include <algorithm>
#include <array>

#include "shared/sight/distance_histogram.hpp"
#include "shared/sight/objectives.hpp"
#include "shared/sight/ship_contact.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sight {
namespace {

constexpr Ticks cluster_period{30};

// A pilot sees about this many ships, and the turrets and pickups within this range.
constexpr int ships_in_sight = 24;
constexpr Fixed stationary_range = 3000_fx;

Contact contact_of(EntityId id, const sim::WorldObject& object) {
    return {.id = id,
            .kind = object.kind,
            .type = object.type,
            .team = object.team,
            .life = static_cast<std::uint8_t>(object.life % contact_lives),
            .pose = object.pose,
            .velocity = object.velocity,
            .hull = to_fixed(object.hull),
            .flags = {.firing = object.firing,
                      .invulnerable = object.invulnerable,
                      .carrying = sim::traits_of(object.kind).carriable && object.owner != EntityId::none,
                      .displaced = object.displaced}};
}

}  // namespace

void list_contacts(const sim::World& world, std::vector<Contact>& out) {
    out.clear();
    sim::for_each_live_ship(world, [&](EntityId id, const sim::Ship& ship) {
        const bool firing = world.tick < ship.burst_ends;
        out.push_back(ship_contact(static_cast<ShipId>(id), ship.flight, ship.status, ship.input, firing));
    });
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        if (world.objects[i].alive) out.push_back(contact_of(sim::object_id(i), world.objects[i]));
    }
}

std::vector<Cluster> find_clusters(const sim::World& world) {
    // The world is cut into 8 x 8 x 8 cells of 4,096 units, and each team has a tally in each cell.
    constexpr int cell_bits = 12;
    constexpr int side = 8;
    constexpr std::size_t teams = sim::kind_count<Team>;
    struct Tally {
        WideVec3 sum;
        std::int64_t ships = 0;
    };
    const auto along = [](Fixed coordinate) {
        return static_cast<std::size_t>((coordinate.floor() >> cell_bits) + side / 2);
    };
    std::vector<Tally> tallies(teams * side * side * side);
    sim::for_each_live_ship(world, [&](EntityId, const sim::Ship& ship) {
        const Vec3 position = ship.flight.pose.position;
        const std::size_t cell = (along(position.z) * side + along(position.y)) * side + along(position.x);
        Tally& tally = tallies[cell * teams + index_of(ship.status.team)];
        tally = {tally.sum + widen(position), tally.ships + 1};
    });

    std::vector<Cluster> clusters;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        const auto [sum, ships] = tallies[i];
        if (ships == 0) continue;
        clusters.push_back({narrow({sum.x / ships, sum.y / ships, sum.z / ships}), static_cast<Team>(i % teams),
                            static_cast<std::uint16_t>(ships)});
    }
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::ships);
    clusters.resize(std::min(clusters.size(), max_clusters));
    return clusters;
}

void SightBuilder::update(const sim::World& world, const sim::Rules& rules) {
    list_contacts(world, contacts_);
    places_.resize(sim::max_entities + 1);
    ships_.clear();
    stationary_.clear();
    for (std::uint16_t place = 0; const Contact& contact : contacts_) {
        places_[index_of(contact.id)] = place;
        if (contact.kind == sim::ContactKind::ship) ships_.add(contact.pose.position);
        if (!sim::traits_of(contact.kind).flies) stationary_.push_back(place);
        ++place;
    }
    if (sight_.battle.empty() || std::chrono::abs(world.tick - battle_found_) >= cluster_period) {
        sight_.battle = find_clusters(world);
        battle_found_ = world.tick;
    }
    world_ = &world;
    sight_.rules = &rules;
    sight_.tick = world.tick;
    sight_.round = world.round;
}

const Sight& SightBuilder::sight_of(ShipId id, Scope scope) {
    const sim::Ship& ship = (*world_)[id];
    sight_.own = OwnShip{id, ship.flight, ship.status, ship.input, ship.flight.pose};
    sight_.objectives = world_->mode.objectives;
    chosen_.clear();
    choose(ship.input.target);
    choose(ship.status.attacker);
    choose(ship.status.incoming_missile);
    if (scope != Scope::focus && ship.status.alive) {
        choose_nearest_ships(ship.flight.pose.position);
        choose_stationary(ship.flight.pose.position);
        for (const sim::Objective& objective : sight_.objectives) {
            if (is_own(sight_, objective)) choose(objective.entity);
        }
    }
    std::ranges::sort(chosen_);
    chosen_.erase(std::unique(chosen_.begin(), chosen_.end()), chosen_.end());
    sight_.contacts.clear();
    for (const std::uint16_t place : chosen_) {
        if (contacts_[place].id != entity_of(id)) sight_.contacts.push_back(contacts_[place]);
    }
    return sight_;
}

void SightBuilder::choose(EntityId id) {
    if (id >= EntityId::none) return;
    const std::uint16_t place = places_[index_of(id)];
    if (place < contacts_.size() && contacts_[place].id == id) chosen_.push_back(place);
}

// A pilot needs only roughly the nearest, so the bins are wide, and in a large battle only a sample is counted.
void SightBuilder::choose_nearest_ships(Vec3 position) {
    constexpr std::size_t sample_one_in = 4;
    const std::span<const std::int32_t> distances = ships_.squared_distances(position);
    const std::size_t stride = distances.size() > sample_one_in * ships_in_sight ? sample_one_in : 1;
    DistanceHistogram<2, 0> histogram;
    for (std::size_t i = 0; i < distances.size(); i += stride) histogram.add(distances[i], stride);

    const auto [radius] = histogram.radii_exceeding(std::array{ships_in_sight - 1});
    for (std::size_t i = 0; i < distances.size(); ++i) {
        if (distances[i] < radius) chosen_.push_back(static_cast<std::uint16_t>(i));
    }
}

void SightBuilder::choose_stationary(Vec3 position) {
    for (const std::uint16_t place : stationary_) {
        const Contact& contact = contacts_[place];
        if (sim::is_objective(contact.kind) || within(position, contact.pose.position, stationary_range))
            chosen_.push_back(place);
    }
}

}  // namespace farplane::sight
