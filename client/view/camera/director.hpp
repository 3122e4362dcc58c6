#pragma once

#include "client/view/easing.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// A ship to watch, and the enemy that it is after, if any.
struct Fight {
    EntityId attacker = EntityId::none;
    EntityId target = EntityId::none;

    friend constexpr bool operator==(Fight, Fight) = default;
};

// Picks the fight that is best to watch, and stays with it long enough to follow it.
class Director {
public:
    Fight update(const sight::Sight& sight, ViewTime now);

private:
    Fight fight_;
    ViewTime held_until_ = long_ago;
};

}  // namespace farplane::view
