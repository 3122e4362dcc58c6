#include "server/script/api/wings.hpp"

#include <algorithm>

#include "shared/sim/wings/membership.hpp"
#include "shared/sim/wings/orders.hpp"
#include "shared/sim/wings/wing_name.hpp"

namespace farplane::script {
namespace {

const sim::Wing& wing_in(const Context& context, Thing thing) { return context.world[thing.as<WingId>()]; }

// A script does not see a member whose link is down.
std::vector<Thing> members_in_play(const Context& context, Thing thing) {
    std::vector<Thing> ships;
    for (const ShipId member : wing_in(context, thing).members) {
        if (context.world.has(member)) ships.push_back(thing_of(ThingKind::ship, member));
    }
    return ships;
}

Result count_people(Context& context, Thing thing) {
    const auto is_person = [&](ShipId member) { return context.world.has(member) && context.world[member].person; };
    return std::int64_t{std::ranges::count_if(wing_in(context, thing).members, is_person)};
}

Result get_wing_leader(Context& context, Thing thing) {
    const sim::Wing& wing = wing_in(context, thing);
    if (wing.members.empty() || !context.world.has(wing.leader)) return {};
    return thing_of(ThingKind::ship, wing.leader);
}

Result get_wing_order(Context& context, Thing thing) {
    const sim::ObjectiveId order = wing_in(context, thing).order();
    return order == sim::ObjectiveId::none ? Result() : Result(thing_of(ThingKind::objective, order));
}

void set_wing_order(Context& context, Thing thing, const Value& value) {
    const std::optional<Thing> objective = value.thing(ThingKind::objective);
    sim::command_wing(context.world, thing.as<WingId>(),
                      objective ? objective->as<sim::ObjectiveId>() : sim::ObjectiveId::none);
}

constexpr std::array wing_table{
    Property{"name", [](Context&, Thing t) -> Result { return sim::wing_name(t.as<WingId>()); }},
    Property{"team", [](Context&, Thing t) { return team_result(sim::team_of(t.as<WingId>())); }},
    Property{"ships", [](Context& c, Thing t) -> Result { return members_in_play(c, t); }},
    Property{"size", [](Context& c, Thing t) -> Result { return std::int64_t{std::ssize(members_in_play(c, t))}; }},
    Property{"people", count_people},
    Property{"leader", get_wing_leader},
    Property{"order", get_wing_order, set_wing_order},
    Property{"overruled", [](Context& c, Thing t) -> Result { return wing_in(c, t).is_overruled(); }},
};

}  // namespace

std::span<const Property> wing_properties() { return wing_table; }

Result list_wings(Context& context, std::span<const Value> arguments) {
    const Team team = arguments[0].team();
    const std::vector<sim::Wing>& all = context.world.wings.all;
    charge(context.lua, std::ssize(all));

    std::vector<Thing> wings;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bool is_wanted = team == Team::none || sim::team_of(static_cast<WingId>(i)) == team;
        const auto is_in_play = [&](ShipId member) { return context.world.has(member); };
        if (is_wanted && std::ranges::any_of(all[i].members, is_in_play)) wings.push_back(thing_of(ThingKind::wing, i));
    }
    return wings;
}

Result get_ship_wing(Context& context, Thing ship) {
    const WingId wing = context.world[ship.as<ShipId>()].wing;
    return wing == WingId::none ? Result() : Result(thing_of(ThingKind::wing, wing));
}

void set_ship_wing(Context& context, Thing ship, const Value& value) {
    const auto id = ship.as<ShipId>();
    if (!context.world[id].scripted) throw ScriptError("a script may choose the wing only of the ships that it added");

    const std::optional<Thing> wing = value.thing(ThingKind::wing);
    if (!wing) return sim::leave_wing(context.world, id);
    if (sim::team_of(wing->as<WingId>()) != context.world[id].status.team)
        throw ScriptError("a ship can only be in a wing of its own team");
    // Whether there is room depends on who has come to play, so a full wing is no error.
    if (sim::may_join_wing(context.world, id, wing->as<WingId>()))
        sim::join_wing(context.world, id, wing->as<WingId>());
}

}  // namespace farplane::script
