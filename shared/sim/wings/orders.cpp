#include "shared/sim/wings/orders.hpp"

namespace farplane::sim {
namespace {

void set_orders(World& world, Wing& wing, ObjectiveId commanders, ObjectiveId leaders) {
    const ObjectiveId before = wing.order();
    wing.commanders_order = commanders;
    wing.leaders_order = leaders == commanders ? ObjectiveId::none : leaders;
    for (const ShipId member : wing.members) {
        ObjectiveId& order = world[member].status.order;
        if (order == before || order == ObjectiveId::none) order = wing.order();
    }
}

}  // namespace

void command_wing(World& world, WingId wing, ObjectiveId order) {
    if (!world[wing].members.empty()) set_orders(world, world[wing], order, world[wing].leaders_order);
}

void overrule_order(World& world, WingId wing, ObjectiveId order) {
    set_orders(world, world[wing], world[wing].commanders_order, order);
}

void order_ship(World& world, ShipId id, ObjectiveId order) {
    Ship& ship = world[id];
    const bool follows_wing = order == ObjectiveId::none && ship.wing != WingId::none;
    ship.status.order = follows_wing ? world[ship.wing].order() : order;
}

void cancel_orders(World& world, ObjectiveId objective) {
    const auto unless_cancelled = [objective](ObjectiveId order) {
        return order == objective ? ObjectiveId::none : order;
    };
    for (Wing& wing : world.wings.all)
        set_orders(world, wing, unless_cancelled(wing.commanders_order), unless_cancelled(wing.leaders_order));
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        if (world.ships[i].status.order == objective) order_ship(world, static_cast<ShipId>(i), ObjectiveId::none);
    }
}

}  // namespace farplane::sim
