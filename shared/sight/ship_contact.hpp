#pragma once

#include "shared/sight/contact.hpp"
#include "shared/sim/input.hpp"
#include "shared/sim/ship.hpp"

namespace farplane::sight {

// A ship as others see it. The server makes one of every ship, and a client makes one of its own to draw.
[[nodiscard]] inline Contact ship_contact(ShipId id, const sim::Flight& flight, const sim::ShipStatus& status,
                                          const sim::Input& input, bool firing) {
    const bool is_protected = status.protected_for > Ticks{};
    return {.id = entity_of(id),
            .kind = sim::ContactKind::ship,
            .type = static_cast<std::uint8_t>(status.ship_class),
            .team = status.team,
            .life = static_cast<std::uint8_t>(status.life % contact_lives),
            .pose = flight.pose,
            .velocity = flight.velocity,
            .hull = status.hull,
            .shield = status.shield,
            .flags = {.firing = firing,
                      .boosting = flight.boosting,
                      .cruising = flight.cruising,
                      .invulnerable = is_protected,
                      .carrying = status.carrying,
                      .gun = status.loadout.gun_in_use(input.second_gun)}};
}

}  // namespace farplane::sight
