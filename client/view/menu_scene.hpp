#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "client/render/palette.hpp"
#include "client/view/view_settings.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::view {

// What a menu page wants behind it.
struct MenuSceneSetup {
    ArenaId arena{};
    std::optional<ClassId> ship_class;  // turns in close-up; with none, one of each class flies in formation
    Team team = Team::red;
};

// What shows behind the menus: an arena's sky and rocks, with ships in the right half of the frame.
class MenuScene {
public:
    explicit MenuScene(std::shared_ptr<const sim::Content> content);
    ~MenuScene();

    // Writes every pixel. The picture depends on nothing but the arguments.
    void draw(const MenuSceneSetup& setup, std::chrono::nanoseconds time, const ViewSettings& settings,
              render::Framebuffer& frame);

    // Those of the last frame drawn.
    [[nodiscard]] const render::Palette& palette() const;
    [[nodiscard]] const render::BlendTables& blends() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace farplane::view
