#include "client/app/frame_composer.hpp"

#include <utility>

#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

constexpr Duration least_notice_time = std::chrono::seconds(2);
constexpr Duration notice_time_per_byte = std::chrono::milliseconds(60);

}  // namespace

void FrameComposer::advance(UiState& ui, Duration elapsed) {
    time_ += elapsed;
    if (ui.notice.empty()) return;
    notice_ = printable(std::exchange(ui.notice, {}));
    notice_ends_ = time_ + least_notice_time + notice_time_per_byte * std::ssize(notice_);
}

void FrameComposer::draw(UiState& ui, MatchSource* match_source, const ViewSettings& view, Size window) {
    window_ = window;
    layout_ = frame_layout(window, ui.settings);
    if (frame_.size() != layout_.framebuffer()) frame_ = Framebuffer(layout_.framebuffer());

    const Exhibit exhibit = ui.menu.is_open() ? ui.menu.page().exhibit : Exhibit{};
    if (match_source && !exhibit.ship_class) {
        const MenuPen over_match = pen(match_source->controller.view().blends());
        match_source->draw(over_match, layout_.samples, frame_);
        finish(ui, over_match, match_source->controller.view().palette());
    } else {
        Showroom& showroom = showroom_of(ui.current_content());
        showroom.draw(exhibit, time_, view, frame_);
        finish(ui, pen(showroom.blends()), showroom.palette());
    }
}

Showroom& FrameComposer::showroom_of(const std::shared_ptr<const Content>& content) {
    if (content != showroom_content_) showroom_.emplace(content);
    showroom_content_ = content;
    return *showroom_;
}

MenuPen FrameComposer::pen(const BlendTables& blends) {
    return {Canvas(frame_, &blends), font_, dot_grid(layout_.picture, layout_.samples)};
}

void FrameComposer::finish(UiState& ui, const MenuPen& pen, const Palette& palette) {
    ui.menu.draw(pen, layout_.samples);
    if (time_ < notice_ends_) paint_notice(pen, notice_);
    present(frame_, palette, picture_, layout_.samples);
}

}  // namespace farplane
