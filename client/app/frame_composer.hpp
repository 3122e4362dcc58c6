#pragma once

#include <optional>

#include "client/app/match_source.hpp"
#include "client/ui/frame_layout.hpp"

namespace farplane {

// Puts a frame together: the match or the scene behind the menus, then the menu, then the notices.
class FrameComposer {
public:
    explicit FrameComposer(Font font) : font_(std::move(font)) {}

    void advance(Duration elapsed) { time_ += elapsed; }

    // The source is null unless its match is loaded.
    void draw(UiState& ui, MatchSource* match_source, const ViewSettings& view, Size window);

    // These describe the frame last drawn.
    [[nodiscard]] const RgbaImage& picture() const { return picture_; }
    [[nodiscard]] Size shown() const { return layout_.shown; }
    [[nodiscard]] RgbaImage screenshot() const { return as_shown(picture_, layout_.shown, window_); }

private:
    MenuScene& menu scene_of(const std::shared_ptr<const Content>& content);
    void finish(UiState& ui, const MenuCanvas& pen, const Palette& palette);
    [[nodiscard]] MenuCanvas pen(const BlendTables& blends);

    Font font_;
    Size window_;
    FrameLayout layout_;
    Framebuffer frame_;
    RgbaImage picture_;
    std::shared_ptr<const Content> menu_scene_content_;
    std::optional<MenuScene> menu_scene_;
    Duration time_{};
};

}  // namespace farplane
