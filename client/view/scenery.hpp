#pragma once

#include <vector>

#include "client/view/scene_builder.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// Whether a team had a capital ship, and its core is gone.
[[nodiscard]] bool is_wrecked(const sight::Sight& sight, Team team);

// A round's terrain, ready to draw: its rocks, stations and capital ships.
class Scenery {
public:
    Scenery(const ArenaAssets& assets, const sim::Rules& rules);

    void add_to(SceneBuilder& builder, const sight::Sight& sight) const;

private:
    std::vector<render::Object> rocks_;
};

}  // namespace farplane::view
