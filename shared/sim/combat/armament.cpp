#include "shared/sim/combat/armament.hpp"

namespace farplane::sim {
namespace {

const Utility no_utility;

}  // namespace

const Utility& utility_of(const Content& content, const ShipStatus& status) {
    const std::vector<UtilityId>& offered = content[status.ship_class].utilities;
    if (offered.empty()) return no_utility;
    return content[offered[status.loadout.utility < offered.size() ? status.loadout.utility : 0]];
}

Fixed hull_capacity(const Content& content, const ShipStatus& status) {
    return content[status.ship_class].hull * utility_of(content, status).hull;
}

std::uint8_t ordnance_capacity(const Content& content, const ShipStatus& status) {
    const Rack* rack = rack_of(content, status);
    return rack != nullptr ? rack->count : std::uint8_t{0};
}

std::uint8_t flare_capacity(const Content& content, const ShipStatus& status) {
    const Fixed flares = utility_of(content, status).flares * content[status.ship_class].flares;
    return static_cast<std::uint8_t>(flares.round());
}

void restock(ShipStatus& status, const Content& content) {
    status.missiles = ordnance_capacity(content, status);
    status.flares = flare_capacity(content, status);
}

Loadout fitted_to(const ShipClass& ship_class, Loadout loadout) {
    constexpr Loadout standard;
    if (loadout.gun >= ship_class.guns.size()) loadout.gun = standard.gun;
    if (loadout.second_gun >= ship_class.guns.size()) loadout.second_gun = standard.second_gun;
    if (!ship_class.has_second_gun) loadout.second_gun = loadout.gun;
    if (loadout.ordnance >= ship_class.racks.size()) loadout.ordnance = standard.ordnance;
    if (loadout.utility >= ship_class.utilities.size()) loadout.utility = standard.utility;
    return loadout;
}

void outfit(ShipStatus& status, const Content& content, ClassId ship_class, Loadout loadout) {
    status.ship_class = ship_class;
    status.loadout = fitted_to(content[ship_class], loadout);
    restock(status, content);
}

}  // namespace farplane::sim
