#include "shared/sim/modes/zones.hpp"

#include <algorithm>
#include <bit>

#include "shared/sim/combat/armament.hpp"

namespace farplane::sim {
namespace {

// A ship at cruise speed moves about 100 units in this many ticks.
constexpr std::uint32_t zone_check_period = 4;

// A zone does nothing for a ship that was hurt more recently than this, so it is a refuge and not a fortress.
constexpr Ticks calm_before_repair = std::chrono::seconds(2);

// In this many ticks it hands out one missile and one flare.
constexpr std::uint32_t rearming_period = 30 * zone_check_period;

// Which zones reach into each slab of the world, along each axis. A point can be only in those that are in all three of
// its slabs.
class ZoneSlabs {
public:
    explicit ZoneSlabs(const std::vector<Zone>& zones) {
        for (std::size_t i = 0; i < zones.size(); ++i) {
            if (!zones[i].in_use) continue;
            const Box box = box_of(zones[i].sphere);
            const ZoneSet bit = bit_of(static_cast<ZoneId>(i));
            mark(x_, box.low.x, box.high.x, bit);
            mark(y_, box.low.y, box.high.y, bit);
            mark(z_, box.low.z, box.high.z, bit);
        }
    }

    [[nodiscard]] ZoneSet candidates(Vec3 point) const {
        return x_[slab_of(point.x)] & y_[slab_of(point.y)] & z_[slab_of(point.z)];
    }

private:
    static constexpr std::size_t slab_width = 1024;
    using Slabs = std::array<ZoneSet, 2 * world_limit.floor() / slab_width + 1>;

    static std::size_t slab_of(Fixed coordinate) {
        const Fixed from_edge = std::clamp(coordinate, -world_limit, world_limit) + world_limit;
        return static_cast<std::size_t>(from_edge.floor()) / slab_width;
    }

    static void mark(Slabs& slabs, Fixed low, Fixed high, ZoneSet bit) {
        for (std::size_t slab = slab_of(low); slab <= slab_of(high); ++slab) slabs[slab] |= bit;
    }

    Slabs x_{};
    Slabs y_{};
    Slabs z_{};
};

struct ZonesAround {
    ZoneSet inside = 0;
    Fixed repair;  // the best that any of them gives this ship
};

// Also counts the ship in each of them.
ZonesAround zones_around(std::vector<Zone>& zones, const ZoneSlabs& slabs, const Ship& ship) {
    const Vec3 position = ship.flight.pose.position;
    ZonesAround around;
    for (ZoneSet left = slabs.candidates(position); left != 0; left &= left - 1) {
        const auto id = static_cast<ZoneId>(std::countr_zero(left));
        Zone& zone = zones[index_of(id)];
        if (!within(position, zone.sphere.centre, zone.sphere.radius)) continue;
        around.inside |= bit_of(id);
        ++zone.ships[index_of(ship.status.team)];
        if (zone.serves(ship.status.team)) around.repair = std::max(around.repair, zone.repair);
    }
    return around;
}

void refit(ShipStatus& status, const Content& content, Fixed repair, bool rearms) {
    const ShipClass& ship_class = content[status.ship_class];
    const Fixed share = repair * Fixed::ratio(zone_check_period, ticks_per_second);
    status.hull = std::min(status.hull + share, 1_fx);
    if (ship_class.shield > 0_fx) status.shield = std::min(status.shield + share, 1_fx);
    if (!rearms) return;
    if (status.missiles < ordnance_capacity(content, status)) ++status.missiles;
    if (status.flares < flare_capacity(content, status)) ++status.flares;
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

void run_zones(World& world, const Rules& rules) {
    std::vector<Zone>& zones = world.mode.zones;
    const auto age = static_cast<std::uint32_t>((world.tick - world.phase_began).count());
    if (zones.empty() || age % zone_check_period != 0) return;

    const ZoneSlabs slabs(zones);
    for (Zone& zone : zones) zone.ships = {};
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        Ship& ship = world.ships[i];
        const auto [inside, repair] = ship.status.alive ? zones_around(zones, slabs, ship) : ZonesAround{};
        if (repair > 0_fx && world.tick - ship.last_hurt >= calm_before_repair)
            refit(ship.status, *rules.content, repair, age % rearming_period == 0);
        add_zone_triggers(world, TriggerKind::exited, static_cast<ShipId>(i), ship.zones & ~inside);
        add_zone_triggers(world, TriggerKind::entered, static_cast<ShipId>(i), inside & ~ship.zones);
        ship.zones = inside;
    }
}

}  // namespace farplane::sim
