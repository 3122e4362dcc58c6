#include "client/app/frame_composer.hpp"

namespace farplane {

void FrameComposer::draw(UiState& ui, MatchSource* match_source, const ViewSettings& view, Size window) {
    window_ = window;
    layout_ = frame_layout(window, ui.settings);
    if (frame_.size() != layout_.framebuffer()) frame_ = Framebuffer(layout_.framebuffer());

    const MenuSceneSetup scene_setup = ui.menu.is_open() ? ui.menu.page().scene_setup : MenuSceneSetup{};
    if (match_source && !scene_setup.ship_class) {
        const MenuCanvas over_match = pen(match_source->controller.view().blends());
        match_source->draw(over_match, layout_.samples, frame_);
        finish(ui, over_match, match_source->controller.view().palette());
    } else {
        MenuScene& menu_scene = menu_scene_of(ui.current_content());
        menu_scene.draw(scene_setup, time_, view, frame_);
        finish(ui, pen(menu_scene.blends()), menu_scene.palette());
    }
}

MenuScene& FrameComposer::menu_scene_of(const std::shared_ptr<const Content>& content) {
    if (content != menu_scene_content_) menu_scene_.emplace(content);
    menu_scene_content_ = content;
    return *menu_scene_;
}

MenuCanvas FrameComposer::pen(const BlendTables& blends) {
    return {Canvas(frame_, &blends), font_, dot_grid(layout_.picture, layout_.samples)};
}

void FrameComposer::finish(UiState& ui, const MenuCanvas& pen, const Palette& palette) {
    ui.menu.draw(pen, layout_.samples);
    paint_notices(pen, ui.notices.showing());
    present(frame_, palette, picture_, layout_.samples);
}

}  // namespace farplane
