#include "shared/sight/surroundings.hpp"

#include <algorithm>

namespace farplane::sight {
namespace {

// The ships are shared equally between the teams, so that a pilot deep in its own swarm still knows of an enemy.
constexpr std::size_t ships_in_sight = 24;
constexpr Fixed stationary_range = 3000_fx;

}  // namespace

void SurroundingsIndex::assign(std::span<const Contact> contacts) {
    std::array<std::vector<sim::PointSet::Point>, sim::kind_count<Team>> ships;
    objectives_.clear();
    stationary_.clear();
    for (const Contact& contact : contacts) {
        if (contact.kind == sim::ContactKind::ship) {
            ships[index_of(contact.team)].emplace_back(contact.pose.position, contact.id);
        } else if (sim::is_objective(contact.kind)) {
            objectives_.push_back(contact.id);
        } else if (!sim::traits_of(contact.kind).flies) {
            stationary_.push_back({contact.pose.position, contact.id});
        }
    }
    for (std::size_t team = 0; team < ships.size(); ++team) ships_[team].assign(ships[team]);
}

void SurroundingsIndex::append_ids(Vec3 position, std::vector<EntityId>& ids) const {
    const auto has_ships = [](const sim::PointSet& team) { return !team.points().empty(); };
    const auto teams = static_cast<std::size_t>(std::ranges::count_if(ships_, has_ships));
    for (const sim::PointSet& team : ships_) {
        if (has_ships(team)) team.append_nearest(position, ships_in_sight / teams, ids);
    }
    ids.insert(ids.end(), objectives_.begin(), objectives_.end());
    for (const Stationary& thing : stationary_) {
        if (within(position, thing.position, stationary_range)) ids.push_back(thing.id);
    }
}

}  // namespace farplane::sight
