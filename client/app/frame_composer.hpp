#pragma once

#include <optional>
#include <span>
#include <string>

#include "client/app/match_source.hpp"
#include "client/ui/frame_layout.hpp"

namespace farplane::app {

// Puts a frame together: the match or the scene behind the menus, then the menu, then the notices.
class FrameComposer {
public:
    explicit FrameComposer(render::Font font) : font_(std::move(font)) {}

    void advance(Duration elapsed) { time_ += elapsed; }

    // The source is null unless its match is loaded.
    void draw(ui::UiState& ui, MatchSource* match_source, const view::ViewSettings& view, render::Size window);

    // These describe the frame last drawn.
    [[nodiscard]] const render::RgbaImage& picture() const { return picture_; }
    [[nodiscard]] render::Size shown() const { return layout_.shown; }
    [[nodiscard]] render::RgbaImage screenshot() const { return ui::as_shown(picture_, layout_.shown, window_); }

private:
    view::MenuScene& menu_scene_of(const std::shared_ptr<const sim::Content>& content);
    void finish(ui::UiState& ui, std::span<const std::string> notices, const ui::MenuCanvas& pen,
                const render::Palette& palette);
    [[nodiscard]] ui::MenuCanvas pen(const render::BlendTables& blends);

    render::Font font_;
    render::Size window_;
    ui::FrameLayout layout_;
    render::Framebuffer frame_;
    render::RgbaImage picture_;
    std::shared_ptr<const sim::Content> menu_scene_content_;
    std::optional<view::MenuScene> menu_scene_;
    Duration time_{};
};

}  // namespace farplane::app
