#pragma once

#include <algorithm>
#include <vector>

#include "shared/math/fixed.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::sight {

// What a wing knows of one of its members, however far off.
struct WingMember {
    ShipId id{};
    bool alive = false;
    bool out_of_combat = false;  // so that the others can spawn beside it
    Fixed hull;                  // 0 to 1
    Fixed shield;                // likewise
    EntityId target = EntityId::none;

    friend bool operator==(const WingMember&, const WingMember&) = default;
};

// The watcher's own wing. A client's copy is renewed twice a second.
struct WingStatus {
    WingId id = WingId::none;
    bool led_by_person = false;
    bool overruled = false;           // its order is the leader's, and not the commander's
    std::vector<WingMember> members;  // the leader first, and the own ship among them; empty without a wing

    [[nodiscard]] bool has(EntityId entity) const {
        return std::ranges::any_of(members,
                                   [entity](const WingMember& member) { return entity_of(member.id) == entity; });
    }
    [[nodiscard]] bool is_led_by(ShipId ship) const { return !members.empty() && members.front().id == ship; }

    friend bool operator==(const WingStatus&, const WingStatus&) = default;
};

}  // namespace farplane::sight
