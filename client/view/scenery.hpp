#pragma once

#include <vector>

#include "client/view/scene_builder.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// Whether a team had a capital ship, and its core is gone.
[[nodiscard]] bool is_wrecked(const Sight& sight, Team team);

// A round's terrain, ready to draw: its rocks, stations and capital ships.
class Scenery {
public:
    Scenery(const ArenaAssets& assets, const Rules& rules);

    void add_to(SceneBuilder& builder, const Sight& sight) const;

private:
    std::vector<Object> rocks_;
};

}  // namespace farplane
