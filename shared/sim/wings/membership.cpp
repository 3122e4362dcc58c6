#include "shared/sim/wings/membership.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <utility>

#include "shared/sim/wings/orders.hpp"

namespace farplane::sim {
namespace {

Vacancies& vacancies_of(World& world, Team team) { return world.wings.vacancies[side_of(team)]; }

void add_empty_wing(World& world) {
    const auto id = static_cast<WingId>(world.wings.all.size());
    world.wings.all.emplace_back();
    vacancies_of(world, team_of(id)).empty.insert(id);
}

WingId empty_wing(World& world, Team team) {
    const std::set<WingId>& empty = vacancies_of(world, team).empty;
    while (empty.empty()) add_empty_wing(world);
    return *empty.begin();
}

void list_vacancies(World& world, WingId id) {
    const auto list_if = [id](bool holds, std::set<WingId>& wings) {
        if (holds) {
            wings.insert(id);
        } else {
            wings.erase(id);
        }
    };
    const Wing& wing = world[id];
    const std::size_t size = wing.members.size();
    Vacancies& vacancies = vacancies_of(world, team_of(id));
    list_if(size == 0, vacancies.empty);
    list_if(size > 0 && size < wing_size, vacancies.short_handed);
    list_if(size > 0 && wing.fillers == size, vacancies.fillers_only);
    list_if(wing.fillers < size && wing.has_room_for_person(), vacancies.open_to_people);
}

// A leader's order goes with them.
void choose_leader(World& world, WingId id) {
    Wing& wing = world[id];
    const auto person = std::ranges::find_if(
        wing.members, [&](ShipId member) { return world[member].person && world[member].present; });
    wing.led_by_person = person != wing.members.end();
    const ShipId leader = wing.led_by_person ? *person : wing.members.front();
    if (std::exchange(wing.leader, leader) != leader) overrule_order(world, id, ObjectiveId::none);
}

void add_member(World& world, ShipId id, WingId wing) {
    while (index_of(wing) >= world.wings.all.size()) add_empty_wing(world);
    world[wing].members.push_back(id);
    world[id].wing = wing;
    update_wing(world, wing);
}

// Returns the wing that it was in.
WingId remove_member(World& world, ShipId id) {
    Ship& ship = world[id];
    const WingId left = std::exchange(ship.wing, WingId::none);
    if (left == WingId::none) return left;

    Wing& wing = world[left];
    if (ship.status.order == wing.order()) ship.status.order = ObjectiveId::none;
    std::erase(wing.members, id);
    std::erase_if(wing.calls, [id](const Call& call) { return call.caller == id; });
    update_wing(world, left);
    return left;
}

// Fills a wing's gaps from the last wing of fillers, so that a team has few wings and full ones.
void close_ranks(World& world, WingId id) {
    if (id == WingId::none) return;
    const std::set<WingId>& donors = vacancies_of(world, team_of(id)).fillers_only;
    while (!world[id].members.empty() && world[id].members.size() < wing_size && !donors.empty()) {
        const WingId donor = *donors.rbegin();
        if (donor == id) return;
        const ShipId filler = world[donor].members.back();
        remove_member(world, filler);
        add_member(world, filler, id);
    }
}

WingId wing_with_room_for(World& world, const Ship& ship) {
    const Team team = ship.status.team;
    const Vacancies& vacancies = vacancies_of(world, team);
    if (ship.is_filler())
        return vacancies.short_handed.empty() ? empty_wing(world, team) : *vacancies.short_handed.begin();
    return vacancies.open_to_people.empty() ? wing_without_people(world, team) : *vacancies.open_to_people.begin();
}

}  // namespace

void assign_wing(World& world, ShipId id, WingId wanted) {
    join_wing(world, id, may_join_wing(world, id, wanted) ? wanted : wing_with_room_for(world, world[id]));
}

bool may_join_wing(const World& world, ShipId id, WingId wing) {
    const Ship& ship = world[id];
    if (wing == WingId::none || team_of(wing) != ship.status.team) return false;
    if (wing == ship.wing || index_of(wing) >= world.wings.all.size()) return true;
    return ship.is_filler() ? world[wing].members.size() < wing_size : world[wing].has_room_for_person();
}

void join_wing(World& world, ShipId id, WingId wing) {
    if (world[id].wing == wing) return;
    const WingId left = remove_member(world, id);

    std::optional<ShipId> displaced;
    if (index_of(wing) < world.wings.all.size() && world[wing].members.size() == wing_size) {
        const auto newest_first = world[wing].members | std::views::reverse;
        displaced = *std::ranges::find_if(newest_first, [&](ShipId member) { return world[member].is_filler(); });
        remove_member(world, *displaced);
    }
    add_member(world, id, wing);
    if (displaced) assign_wing(world, *displaced, left);
    close_ranks(world, left);
}

void leave_wing(World& world, ShipId id) { close_ranks(world, remove_member(world, id)); }

WingId wing_without_people(World& world, Team team) {
    const std::set<WingId>& fillers_only = vacancies_of(world, team).fillers_only;
    return fillers_only.empty() ? empty_wing(world, team) : *fillers_only.begin();
}

void make_leader(World& world, ShipId id) {
    const WingId wing = world[id].wing;
    if (wing == WingId::none) return;
    std::vector<ShipId>& members = world[wing].members;
    std::erase(members, id);
    members.insert(members.begin(), id);
    update_wing(world, wing);
}

void update_wing(World& world, WingId id) {
    if (id == WingId::none) return;
    Wing& wing = world[id];
    if (wing.members.empty()) {
        wing = {};
    } else {
        choose_leader(world, id);
    }

    wing.fillers = 0;
    for (const ShipId member : wing.members) {
        Ship& ship = world[member];
        if (ship.is_filler()) ++wing.fillers;
        if (ship.status.order == ObjectiveId::none) ship.status.order = wing.order();
    }
    list_vacancies(world, id);
}

}  // namespace farplane::sim
