#pragma once

#include "shared/sight/contact.hpp"
#include "shared/sim/input.hpp"
#include "shared/sim/ship.hpp"

namespace farplane {

// A ship as others see it. The server makes one of every ship, and a client makes one of its own to draw.
[[nodiscard]] inline Contact ship_contact(ShipId id, const Flight& flight, const Condition& condition,
                                          const Input& input, bool firing) {
    const bool is_protected = condition.protected_for > Ticks{};
    return {.id = entity_of(id),
            .kind = ContactKind::ship,
            .type = static_cast<std::uint8_t>(condition.ship_class),
            .team = condition.team,
            .life = static_cast<std::uint8_t>(condition.life % contact_lives),
            .pose = flight.pose,
            .velocity = flight.velocity,
            .hull = condition.hull,
            .shield = condition.shield,
            .flags = {.firing = firing,
                      .second_gun = input.second_gun,
                      .boosting = flight.boosting,
                      .cruising = flight.cruising,
                      .invulnerable = is_protected,
                      .carrying = condition.carrying}};
}

}  // namespace farplane
