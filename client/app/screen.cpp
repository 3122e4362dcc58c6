#include "client/app/screen.hpp"

#include <utility>

#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

constexpr Duration least_notice_time = std::chrono::seconds(2);
constexpr Duration notice_time_per_byte = std::chrono::milliseconds(60);

}  // namespace

void Screen::advance(Lobby& lobby, Duration elapsed) {
    time_ += elapsed;
    if (lobby.notice.empty()) return;
    notice_ = printable(std::exchange(lobby.notice, {}));
    notice_ends_ = time_ + least_notice_time + notice_time_per_byte * std::ssize(notice_);
}

void Screen::draw(Lobby& lobby, Activity* activity, const ViewSettings& view, Size window) {
    window_ = window;
    layout_ = frame_layout(window, lobby.settings);
    if (frame_.size() != layout_.framebuffer()) frame_ = Framebuffer(layout_.framebuffer());

    const Exhibit exhibit = lobby.menu.is_open() ? lobby.menu.page().exhibit : Exhibit{};
    if (activity && !exhibit.ship_class) {
        const MenuPen over_match = pen(activity->helm.view().blends());
        activity->draw(over_match, layout_.samples, frame_);
        finish(lobby, over_match, activity->helm.view().palette());
    } else {
        Showroom& showroom = showroom_of(lobby.current_content());
        showroom.draw(exhibit, time_, view, frame_);
        finish(lobby, pen(showroom.blends()), showroom.palette());
    }
}

Showroom& Screen::showroom_of(const std::shared_ptr<const Content>& content) {
    if (std::exchange(showroom_content_, content) != content) showroom_.emplace(content);
    return *showroom_;
}

MenuPen Screen::pen(const BlendTables& blends) {
    return {Canvas(frame_, &blends), font_, dot_grid(layout_.picture, layout_.samples)};
}

void Screen::finish(Lobby& lobby, const MenuPen& pen, const Palette& palette) {
    lobby.menu.draw(pen, layout_.samples);
    if (time_ < notice_ends_) paint_notice(pen, notice_);
    present(frame_, palette, picture_, layout_.samples);
}

}  // namespace farplane
