#pragma once

#include <algorithm>

#include "client/view/effects/detail.hpp"
#include "client/view/effects/impact.hpp"
#include "client/view/effects/view_entities.hpp"
#include "client/view/scene_builder.hpp"
#include "shared/mesh/sweep.hpp"

namespace farplane::view {

// One entity as the camera sees it in one frame: what each part of its drawing needs to know. It is made for every
// contact in every frame, so all of it is inline.
struct EntityInView {
    static constexpr Fixed close_range = 1500_fx;   // beyond it a ship has one glow and one trail for all its engines
    static constexpr Fixed middle_range = 4500_fx;  // beyond it there are no shields, impacts or embers

    EntityInView(SceneBuilder& into, const ViewEntity& shown, ViewTime time, const Detail& budget)
        : builder(into),
          scene(into.scene()),
          content(into.assets().content()),
          entity(shown),
          contact(shown.contact),
          position(contact.pose.position),
          radius(sim::radius_of(content, contact.kind, contact.type)),
          detail(budget.level),
          now(time) {
        // Most of a crowd is out of view or a point, and needs no square root.
        may_show = sim::is_objective(contact.kind) || builder.viewport().may_show({position, reach()});
        const Fixed mesh_range = mesh_range_for(budget);
        if (!may_show || !within(position, scene.camera.position, mesh_range)) return;
        const Fixed true_range = distance(position, scene.camera.position);
        range = true_range / budget.level;
        solidity = fade_toward(mesh_range, true_range);
        trail_strength = fade_toward(budget.trail_range, true_range) * solidity;
    }

    [[nodiscard]] bool is_close() const { return range < close_range; }
    [[nodiscard]] bool is_distant() const { return range >= middle_range; }

    // From 1 well within the close or the middle range to 0 at its end.
    [[nodiscard]] Fixed closeness() const { return fade_toward(close_range, range); }
    [[nodiscard]] Fixed nearness() const { return fade_toward(middle_range, range); }

    [[nodiscard]] Fixed age() const { return seconds(now - entity.first_seen); }
    [[nodiscard]] const sim::Shape& shape() const { return *sim::shape_of(content, contact.kind, contact.type); }

    // From -1 to 1. Entities do not all pulse in step.
    [[nodiscard]] Fixed pulse(std::chrono::milliseconds period) const {
        constexpr int offsets = 7;
        return sine_wave(now, period, part_of_turn(static_cast<int>(index_of(contact.id)), offsets));
    }

    // 1 at the moment of a hit, and soon 0.
    [[nodiscard]] Fixed hit_strength() const {
        return inverse_lerp(seconds(now - entity.last_hit), seconds(impact_time), 0_fx);
    }

    SceneBuilder& builder;
    render::Scene& scene;
    const sim::Content& content;
    const ViewEntity& entity;
    const sight::Contact& contact;
    Vec3 position;
    Fixed radius;
    Fixed detail;
    ViewTime now;
    bool may_show = false;
    Fixed range = any_range;  // from the camera, over the detail: in a crowd, everything counts as farther away
    Fixed solidity;           // from 1 for a mesh to 0 for a point
    Fixed trail_strength;

private:
    // How far from its centre anything of it is drawn.
    [[nodiscard]] Fixed reach() const {
        constexpr Fixed effect_radii = 5_fx;  // no flame, ring or halo reaches farther
        constexpr Fixed trail_sway = 200_fx;  // nor a trail farther than this beyond its end
        const Fixed own = radius * effect_radii;
        if (contact.kind == sim::ContactKind::mine)
            return own + content[static_cast<WeaponId>(contact.type)].trigger_radius;
        if (entity.trail_length == 0) return own;
        const Vec3 trail = entity.trail[entity.trail_length - 1].position - position;
        // In quarters, so that the three axes of a trail from corner to corner add up within a Fixed.
        return own + trail_sway + std::min(mesh::length_bound(trail / 4), any_range / 8) * 4;
    }

    // A part of a structure keeps its mesh, as the structure does.
    [[nodiscard]] Fixed mesh_range_for(const Detail& budget) const {
        constexpr Fixed least_radii = 50_fx;  // however large the crowd, what is this near keeps its mesh
        if (sim::is_objective(contact.kind) || sim::is_hard_point(contact.kind)) return any_range;
        return std::max(budget.mesh_range, std::min(radius, any_range / least_radii) * least_radii);
    }
};

}  // namespace farplane::view
