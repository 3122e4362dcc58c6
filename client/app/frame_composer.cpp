#include "client/app/frame_composer.hpp"

#include <utility>
#include <vector>

namespace farplane::app {

void FrameComposer::draw(ui::UiState& ui, MatchSource* match_source, const view::ViewSettings& view,
                         render::Size window) {
    window_ = window;
    layout_ = ui::frame_layout(window, ui.settings);
    if (frame_.size() != layout_.framebuffer()) frame_ = render::Framebuffer(layout_.framebuffer());

    const view::MenuSceneSetup scene_setup = ui.menu.is_open() ? ui.menu.page().scene_setup : view::MenuSceneSetup{};
    std::vector<std::string> notices = ui.notices.showing();
    if (match_source && !scene_setup.ship_class) {
        // The HUD finds them a place where they cover nothing.
        const bool hud_shows_notices = view.hud && !ui.menu.is_open();
        match_source->match.toasts = hud_shows_notices ? std::exchange(notices, {}) : std::vector<std::string>();
        const ui::MenuCanvas over_match = pen(match_source->controller.view().blends());
        match_source->draw(over_match, layout_.samples, frame_);
        finish(ui, notices, over_match, match_source->controller.view().palette());
    } else {
        view::MenuScene& menu_scene = menu_scene_of(ui.current_content());
        menu_scene.draw(scene_setup, time_, view, frame_);
        finish(ui, notices, pen(menu_scene.blends()), menu_scene.palette());
    }
}

view::MenuScene& FrameComposer::menu_scene_of(const std::shared_ptr<const sim::Content>& content) {
    if (content != menu_scene_content_) menu_scene_.emplace(content);
    menu_scene_content_ = content;
    return *menu_scene_;
}

ui::MenuCanvas FrameComposer::pen(const render::BlendTables& blends) {
    return {render::Canvas(frame_, &blends), font_, ui::dot_grid(layout_.picture, layout_.samples)};
}

void FrameComposer::finish(ui::UiState& ui, std::span<const std::string> notices, const ui::MenuCanvas& pen,
                           const render::Palette& palette) {
    ui.menu.draw(pen, layout_.samples);
    ui::paint_notices(pen, notices);
    render::present(frame_, palette, picture_, layout_.samples);
}

}  // namespace farplane::app
