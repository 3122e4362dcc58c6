#include "shared/sim/modes/zones.hpp"

#include <algorithm>
#include <bit>

namespace farplane::sim {
namespace {

// A ship at cruise speed moves about 100 units in this many ticks.
constexpr std::uint32_t zone_check_period = 4;

// Also counts the ship in each of them.
ZoneSet zones_around(std::vector<Zone>& zones, const Ship& ship) {
    ZoneSet inside = 0;
    for (std::size_t i = 0; i < zones.size(); ++i) {
        Zone& zone = zones[i];
        if (!zone.in_use || !within(ship.flight.pose.position, zone.sphere.centre, zone.sphere.radius)) continue;
        inside |= bit_of(static_cast<ZoneId>(i));
        ++zone.ships[index_of(ship.status.team)];
    }
    return inside;
}

void add_zone_triggers(World& world, TriggerKind kind, ShipId ship, ZoneSet zones) {
    while (zones != 0) {
        const auto zone = static_cast<ZoneId>(std::countr_zero(zones));
        world.mode.triggers.push_back({kind, ship, zone});
        zones &= ~bit_of(zone);
    }
}

}  // namespace

std::optional<ZoneId> add_zone(World& world) {
    std::vector<Zone>& zones = world.mode.zones;
    const auto index = static_cast<std::size_t>(std::ranges::find(zones, false, &Zone::in_use) - zones.begin());
    if (index == max_zones) return std::nullopt;
    if (index == zones.size()) zones.emplace_back();
    zones[index] = {.in_use = true};
    return static_cast<ZoneId>(index);
}

void remove_zone(World& world, ZoneId id) {
    world.mode.zones[index_of(id)] = {};
    for (Ship& ship : world.ships) ship.zones &= ~bit_of(id);
    for (Beacon& beacon : world.mode.beacons) beacon.goals &= ~bit_of(id);
}

void run_zones(World& world) {
    std::vector<Zone>& zones = world.mode.zones;
    const auto age = static_cast<std::uint32_t>((world.tick - world.phase_began).count());
    if (zones.empty() || age % zone_check_period != 0) return;

    for (Zone& zone : zones) zone.ships = {};
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        Ship& ship = world.ships[i];
        const ZoneSet inside = ship.status.alive ? zones_around(zones, ship) : 0;
        add_zone_triggers(world, TriggerKind::exited, static_cast<ShipId>(i), ship.zones & ~inside);
        add_zone_triggers(world, TriggerKind::entered, static_cast<ShipId>(i), inside & ~ship.zones);
        ship.zones = inside;
    }
}

}  // namespace farplane::sim
