#include "client/app/frame_composer.hpp"

namespace farplane {

void FrameComposer::draw(UiState& ui, MatchSource* match_source, const ViewSettings& view, Size window) {
    window_ = window;
    layout_ = frame_layout(window, ui.settings);
    if (frame_.size() != layout_.framebuffer()) frame_ = Framebuffer(layout_.framebuffer());

    const Exhibit exhibit = ui.menu.is_open() ? ui.menu.page().exhibit : Exhibit{};
    if (match_source && !exhibit.ship_class) {
        const MenuCanvas over_match = pen(match_source->controller.view().blends());
        match_source->draw(over_match, layout_.samples, frame_);
        finish(ui, over_match, match_source->controller.view().palette());
    } else {
        Showroom& showroom = showroom_of(ui.current_content());
        showroom.draw(exhibit, time_, view, frame_);
        finish(ui, pen(showroom.blends()), showroom.palette());
    }
}

Showroom& FrameComposer::showroom_of(const std::shared_ptr<const Content>& content) {
    if (content != menu_scene_content_) showroom_.emplace(content);
    menu_scene_content_ = content;
    return *showroom_;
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
