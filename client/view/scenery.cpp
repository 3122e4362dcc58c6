#include "client/view/scenery.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/engine_flame.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

constexpr struct SceneryStyle {
    Fixed shadow_range = 2000_fx;  // only rocks this near the camera cast shadows
    mesh::Ramp neutral_ramp = mesh::Ramp::rust;
    Fixed window_glow = 0.88_fx;
    Fixed engine_thrust = 0.4_fx;
    Fixed wreck_window_glow = 0.1_fx;
    Fixed wreck_extra_light = -0.15_fx;
} scenery_style;

void add_structure(SceneBuilder& builder, const sim::PlacedStructure& placed, bool wrecked) {
    const SceneryStyle& style = scenery_style;
    const ArenaAssets& assets = builder.assets();
    builder.scene().objects.push_back(
        {.model = &assets.model(assets.content()[placed.structure->shape]),
         .transform = Matrix::placing(placed.pose),
         .team_ramp = placed.team == Team::none ? style.neutral_ramp : team_ramp(placed.team),
         .glow = wrecked ? style.wreck_window_glow : style.window_glow,
         .extra_light = wrecked ? style.wreck_extra_light : 0_fx,
         .faceted = true});
    if (wrecked) return;
    for (const sim::Engine& engine : placed.structure->engines) {
        add_engine_flame(builder, placed.pose, engine, exhaust_of(team_ramp(placed.team)), style.engine_thrust);
    }
}

}  // namespace

bool is_wrecked(const sight::Sight& sight, Team team) {
    return team != Team::none && sight.rules->mode().bases == sim::Bases::capital_ships &&
           std::ranges::none_of(sight.contacts, [team](const sight::Contact& contact) {
               return contact.kind == sim::ContactKind::core && contact.team == team;
           });
}

Scenery::Scenery(const ArenaAssets& assets, const sim::Rules& rules) {
    for (const sim::Asteroid& asteroid : rules.terrain.asteroids()) rocks_.push_back(assets.rock(asteroid));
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
    for (const sim::PlacedStructure& placed : terrain.structures()) {
        add_structure(builder, placed, is_wrecked(sight, placed.team));
    }
}

}  // namespace farplane::view
