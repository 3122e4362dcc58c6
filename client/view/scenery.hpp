#pragma once

#include <optional>
#include <vector>

#include "client/view/hulls/breakup.hpp"
#include "client/view/scene_builder.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// Whether a structure of that team is a capital ship, with hard points and a core.
[[nodiscard]] bool is_capital_ship(const sim::Rules& rules, Team team);

// Whether a team had a capital ship, and its core is gone.
[[nodiscard]] bool is_wrecked(const sight::Sight& sight, Team team);

// The death of a capital ship.
[[nodiscard]] Breakup breakup_of(const sim::Content& content, const sim::PlacedStructure& placed, ViewTime begins);

// A round's terrain, ready to draw: its rocks, stations and capital ships. A capital ship burns at each hard point that
// is hurt or gone, burns all over as its core is hurt, and breaks up when that is gone.
class Scenery {
public:
    Scenery(SceneBuilder& builder, const sim::Rules& rules);

    void update(const sight::Sight& sight, ViewTime now);

    // Takes out the hard points of each capital ship that has come apart, which would hang in the air.
    void remove_unmounted(sight::Sight& sight) const;

    // Drops what it has seen happen, as after a seek in a replay.
    void forget();

    void add_to(SceneBuilder& builder, const sight::Sight& sight) const;

private:
    // Where a turret or a generator stands.
    struct Mount {
        Vec3 position;  // in the world
        Breach breach;
        Fixed damage;  // from 0 to 1, which is destroyed
    };

    struct Condition {
        std::vector<Mount> mounts;
        std::vector<Breach> core_breaches;
        Fixed core_hull = 1_fx;
        bool was_seen_whole = false;
        std::optional<ViewTime> died;
    };

    static void update_damage(const sight::Sight& sight, Team team, Condition& condition);
    void add_structure(SceneBuilder& builder, const sim::PlacedStructure& placed, const Condition& condition) const;

    std::vector<render::Object> rocks_;
    std::vector<Condition> conditions_;  // of each of the terrain's structures
    ViewTime now_{};
};

}  // namespace farplane::view
