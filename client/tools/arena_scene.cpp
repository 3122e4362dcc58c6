#include "client/tools/arena_scene.hpp"

#include <utility>

#include "client/tools/subject.hpp"
#include "client/view/colours.hpp"

namespace farplane::tools {

ArenaScene::ArenaScene(std::shared_ptr<const sim::Rules> rules)
    : rules_(std::move(rules)), builder_(rules_->content, rules_->setup.arena) {}

render::Scene& ArenaScene::begin(const render::Camera& camera, render::Size frame) {
    render::Scene& scene = builder_.begin(camera, frame);
    const view::ArenaAssets& assets = builder_.assets();
    for (const sim::Asteroid& asteroid : rules_->terrain.asteroids()) scene.objects.push_back(assets.rock(asteroid));
    for (const sim::PlacedStructure& placed : rules_->terrain.structures()) {
        scene.objects.push_back({.model = &assets.model(assets.content()[placed.structure->shape]),
                                 .transform = Matrix::placing(placed.pose),
                                 .team_ramp = view::team_ramp(placed.team),
                                 .faceted = true});
    }
    const Matrix shrinking = Matrix::placing({}, Subject::arena_scale);
    for (render::Object& object : scene.objects) object.transform = object.transform * shrinking;
    return scene;
}

}  // namespace farplane::tools
