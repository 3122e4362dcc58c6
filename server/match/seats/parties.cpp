#include "server/match/seats/parties.hpp"

#include <algorithm>
#include <ranges>

#include "shared/protocol/player_choices.hpp"
#include "shared/sim/wings/membership.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::match {

std::string Parties::code_from(std::string_view text) { return folded(clean_text(text, protocol::max_party_bytes)); }

void Parties::add(ShipId id, const std::string& code) {
    members_[code].push_back(id);
    codes_.emplace(id, code);
}

void Parties::remove(ShipId id) {
    const auto code = codes_.extract(id);
    if (!code) return;
    const auto party = members_.find(code.mapped());
    std::erase(party->second, id);
    if (party->second.empty()) members_.erase(party);
}

std::string_view Parties::code_of(ShipId id) const {
    const auto found = codes_.find(id);
    return found != codes_.end() ? std::string_view(found->second) : std::string_view();
}

std::span<const ShipId> Parties::members(std::string_view code) const {
    const auto found = members_.find(code);
    return found != members_.end() ? std::span<const ShipId>(found->second) : std::span<const ShipId>();
}

void Parties::gather(sim::World& world, ShipId id) const {
    const std::span<const ShipId> party = party_of(id);
    const WingId own_wing = world[id].wing;
    if (party.empty() || own_wing == WingId::none) return;

    for (const ShipId mate : party) {
        const WingId wing = mate != id && index_of(mate) < world.ships.size() ? world[mate].wing : WingId::none;
        if (wing != WingId::none && make_room(world, id, wing)) return;
    }
    const auto is_in_another_party = [&](ShipId member) { return member != id && codes_.contains(member); };
    if (world[own_wing].leader != id || std::ranges::any_of(world[own_wing].members, is_in_another_party))
        sim::join_wing(world, id, sim::wing_without_people(world, world[id].status.team));
}

// Puts the player into that wing, if need be in the place of its newest person who is in no party.
bool Parties::make_room(sim::World& world, ShipId id, WingId wing) const {
    if (sim::team_of(wing) != world[id].status.team) return false;
    if (sim::may_join_wing(world, id, wing)) {
        sim::join_wing(world, id, wing);
        return true;
    }
    const auto newest_first = world[wing].members | std::views::reverse;
    const auto found = std::ranges::find_if(
        newest_first, [&](ShipId member) { return world[member].person && !codes_.contains(member); });
    if (found == newest_first.end()) return false;

    const ShipId stranger = *found;
    const WingId vacated = world[id].wing;
    sim::leave_wing(world, stranger);
    sim::join_wing(world, id, wing);
    sim::assign_wing(world, stranger, vacated);
    return true;
}

}  // namespace farplane::match
