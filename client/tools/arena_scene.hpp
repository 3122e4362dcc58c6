#pragma once

#include <memory>

#include "client/view/scene_builder.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::tools {

// An arena's sky, rocks and structures, as the game draws them, at Subject::arena_scale.
class ArenaScene {
public:
    explicit ArenaScene(std::shared_ptr<const sim::Rules> rules);

    // More may be added to the scene before it is rendered.
    render::Scene& begin(const render::Camera& camera, render::Size frame);
    void render(const render::RenderOptions& options, render::Framebuffer& frame) { builder_.render(options, frame); }

    [[nodiscard]] const render::Palette& palette() const { return builder_.assets().palette(); }

private:
    std::shared_ptr<const sim::Rules> rules_;
    view::SceneBuilder builder_;
};

}  // namespace farplane::tools
