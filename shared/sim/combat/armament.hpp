#pragma once

#include <cstdint>
#include <optional>

#include "shared/sim/data/content.hpp"
#include "shared/sim/ship.hpp"

// What a ship carries: its class's offers, as its Loadout picks among them.

namespace farplane::sim {

// The gun at a position in the class's list.
[[nodiscard]] inline WeaponId gun_at(const ShipClass& ship_class, std::uint8_t position) {
    return ship_class.guns[position < ship_class.guns.size() ? position : 0];
}

[[nodiscard]] inline WeaponId gun_of(const Content& content, const ShipStatus& status, bool second_gun) {
    return gun_at(content[status.ship_class], status.loadout.gun_in_use(second_gun));
}

// Null for a class that has no launcher.
[[nodiscard]] inline const Rack* rack_of(const Content& content, const ShipStatus& status) {
    const std::vector<Rack>& racks = content[status.ship_class].racks;
    if (racks.empty()) return nullptr;
    return &racks[status.loadout.ordnance < racks.size() ? status.loadout.ordnance : 0];
}

[[nodiscard]] inline std::optional<WeaponId> ordnance_of(const Content& content, const ShipStatus& status) {
    const Rack* rack = rack_of(content, status);
    return rack != nullptr ? std::optional(rack->weapon) : std::nullopt;
}

// One that changes nothing, for a class that offers none.
[[nodiscard]] const Utility& utility_of(const Content& content, const ShipStatus& status);

// What a whole ship has, with its utility.
[[nodiscard]] Fixed hull_capacity(const Content& content, const ShipStatus& status);
[[nodiscard]] std::uint8_t ordnance_capacity(const Content& content, const ShipStatus& status);
[[nodiscard]] std::uint8_t flare_capacity(const Content& content, const ShipStatus& status);

// Fills the launcher and the flares.
void restock(ShipStatus& status, const Content& content);

// The loadout as this class can carry it. What it does not offer becomes the standard, and a class with one mount has
// the same gun in both places.
[[nodiscard]] Loadout fitted_to(const ShipClass& ship_class, Loadout loadout);

// Makes it a ship of this class and loadout, fully stocked.
void outfit(ShipStatus& status, const Content& content, ClassId ship_class, Loadout loadout);

}  // namespace farplane::sim
