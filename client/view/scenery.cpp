#include "client/view/scenery.hpp"

#include <algorithm>
#include <tuple>

#include "client/view/camera/results_camera.hpp"
#include "client/view/colours.hpp"
#include "client/view/effects/engine_flame.hpp"
#include "client/view/hulls/fire.hpp"
#include "client/view/hulls/hull_details.hpp"
#include "client/view/hulls/large_entities.hpp"
#include "client/view/style.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

constexpr struct SceneryStyle {
    Fixed shadow_range = 2000_fx;  // only rocks this near the camera cast shadows
    mesh::Ramp neutral_ramp = mesh::Ramp::rust;
    Fixed window_glow = 0.88_fx;
    Fixed engine_thrust = 0.4_fx;

    Fixed mount_reach = 300_fx;     // from a hard point to the hull under it
    Fixed mount_tolerance = 30_fx;  // from a mount to its hard point, as the wire rounds that
    Fade fire_by_damage{.none = 0.25_fx, .full = 1_fx};
} scenery_style;

mesh::Ramp livery_of(const sim::PlacedStructure& placed) {
    return placed.team == Team::none ? scenery_style.neutral_ramp : team_ramp(placed.team);
}

// On the hull, under a hard point.
Breach breach_under(const sim::Structure& structure, Vec3 point, Fixed radius) {
    const std::optional<mesh::Proximity> hull = structure.solid.nearest(point, scenery_style.mount_reach);
    if (!hull) return {point, y_axis, radius};
    return {point - hull->away * hull->distance, hull->away, radius};
}

}  // namespace

bool is_capital_ship(const sim::Rules& rules, Team team) {
    return team != Team::none && rules.mode().bases == sim::Bases::capital_ships;
}

bool is_wrecked(const sight::Sight& sight, Team team) {
    return is_capital_ship(*sight.rules, team) &&
           std::ranges::none_of(sight.contacts, [team](const sight::Contact& contact) {
               return contact.kind == sim::ContactKind::core && contact.team == team;
           });
}

Breakup breakup_of(const sim::Content& content, const sim::PlacedStructure& placed, ViewTime begins) {
    return {.shape = &content[placed.structure->shape],
            .pose = placed.pose,
            .livery = livery_of(placed),
            .begins = begins,
            .leaves_wreck = true};
}

Scenery::Scenery(SceneBuilder& builder, const sim::Rules& rules) {
    const sim::Content& content = *rules.content;
    for (const sim::Asteroid& asteroid : rules.terrain.asteroids()) rocks_.push_back(builder.assets().rock(asteroid));
    for (const sim::PlacedStructure& placed : rules.terrain.structures()) {
        const sim::Structure& structure = *placed.structure;
        const sim::Shape& shape = content[structure.shape];
        if (is_large(shape)) std::ignore = builder.large_hull(shape);  // now, and not in the middle of a fight
        Condition& condition = conditions_.emplace_back();
        if (!is_capital_ship(rules, placed.team)) continue;

        const auto add_mounts = [&](const std::vector<Vec3>& points, Fixed radius) {
            for (const Vec3 point : points) {
                condition.mounts.push_back({to_world(point, placed.pose), breach_under(structure, point, radius)});
            }
        };
        add_mounts(structure.turrets, content.object_classes.turret.radius);
        add_mounts(structure.generators, content.object_classes.generator.radius);
        Random random;
        while (condition.core_breaches.size() < max_hull_fires) {
            condition.core_breaches.push_back(breach_toward(shape.close, random.direction()));
        }
    }
}

void Scenery::update(const sight::Sight& sight, ViewTime now) {
    now_ = now;
    const std::span<const sim::PlacedStructure> structures = sight.rules->terrain.structures();
    conditions_.resize(structures.size());
    for (std::size_t i = 0; i < structures.size(); ++i) {
        const Team team = structures[i].team;
        Condition& condition = conditions_[i];
        if (!is_capital_ship(*sight.rules, team)) continue;
        if (!is_wrecked(sight, team)) {
            condition.was_seen_whole = true;
            condition.died.reset();
            update_damage(sight, team, condition);
        } else if (condition.died) {
            continue;
        } else if (condition.was_seen_whole) {
            condition.died = now;
        } else if (sight.round.phase == sim::Phase::results) {
            condition.died = now - ViewTime(std::chrono::seconds(1)) * time_in_results(sight).raw / Fixed::one_raw;
        } else if (sim::is_decided(sight.round.phase)) {
            condition.died = long_ago;
        }
    }
}

// Every watcher sees every hard point, so a mount that has none has lost it.
void Scenery::update_damage(const sight::Sight& sight, Team team, Condition& condition) {
    for (Mount& mount : condition.mounts) mount.damage = 1_fx;
    for (const sight::Contact& contact : sight.contacts) {
        if (contact.team != team || !sim::is_hard_point(contact.kind)) continue;
        if (contact.kind == sim::ContactKind::core) condition.core_hull = contact.hull;
        for (Mount& mount : condition.mounts) {
            if (within(mount.position, contact.pose.position, scenery_style.mount_tolerance)) {
                mount.damage = 1_fx - contact.hull;
            }
        }
    }
}

void Scenery::remove_unmounted(sight::Sight& sight) const {
    const std::span<const sim::PlacedStructure> structures = sight.rules->terrain.structures();
    for (std::size_t i = 0; i < structures.size(); ++i) {
        const sim::PlacedStructure& placed = structures[i];
        const std::optional<ViewTime> died = conditions_.at(i).died;
        if (!died || now_ < breakup_of(*sight.rules->content, placed, *died).breaks()) continue;
        std::erase_if(sight.contacts, [&placed](const sight::Contact& contact) {
            return sim::is_hard_point(contact.kind) && contact.team == placed.team &&
                   within(contact.pose.position, placed.bounds.centre, placed.bounds.radius);
        });
    }
}

void Scenery::forget() {
    for (Condition& condition : conditions_) {
        condition.was_seen_whole = false;
        condition.died.reset();
    }
}

void Scenery::add_to(SceneBuilder& builder, const sight::Sight& sight) const {
    render::Scene& scene = builder.scene();
    const sim::Terrain& terrain = sight.rules->terrain;
    scene.objects.insert(scene.objects.end(), rocks_.begin(), rocks_.end());
    for (const sim::Asteroid& asteroid : terrain.asteroids()) {
        if (within(asteroid.sphere.centre, scene.camera.position, scenery_style.shadow_range)) {
            scene.lighting.shadow_casters.push_back(asteroid.sphere);
        }
    }
    for (std::size_t i = 0; i < terrain.structures().size(); ++i) {
        add_structure(builder, terrain.structures()[i], conditions_.at(i));
    }
}

void Scenery::add_structure(SceneBuilder& builder, const sim::PlacedStructure& placed,
                            const Condition& condition) const {
    const SceneryStyle& style = scenery_style;
    const sim::Content& content = builder.assets().content();
    const sim::Shape& shape = content[placed.structure->shape];
    const std::optional<Breakup> breakup =
        condition.died ? std::optional(breakup_of(content, placed, *condition.died)) : std::nullopt;
    if (breakup) {
        add_breakup(builder, *breakup, now_);
        if (now_ >= breakup->breaks()) return;
    } else {
        const render::Object whole{.model = &builder.assets().model(shape),
                                   .transform = Matrix::placing(placed.pose),
                                   .team_ramp = livery_of(placed),
                                   .glow = style.window_glow,
                                   .faceted = true};
        builder.scene().objects.push_back(whole);
        if (is_large(shape)) add_hull_details(builder, builder.large_hull(shape), whole, now_);
        for (const sim::Engine& engine : placed.structure->engines) {
            add_engine_flame(builder, placed.pose, engine, exhaust_of(team_ramp(placed.team)), style.engine_thrust);
        }
    }
    for (const Mount& mount : condition.mounts) {
        add_fire(builder, mount.breach, placed.pose, style.fire_by_damage.at(mount.damage), now_);
    }
    for (std::size_t i = 0; i < condition.core_breaches.size(); ++i) {
        add_fire(builder, condition.core_breaches[i], placed.pose, hull_fire_strength(i, condition.core_hull), now_);
    }
}

}  // namespace farplane::view
