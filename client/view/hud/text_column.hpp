#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "client/view/hud/hud.hpp"

namespace farplane::view {

// A part of a row that has a colour of its own.
struct TextRun {
    std::string_view text;
    render::PaletteIndex colour;
};

// Rows of text on dark plates, each after the last, from a point up or down the screen. A row slides past whatever has
// been placed before it. Once one finds no room, it and all later ones are left out.
class TextColumn {
public:
    static constexpr int side_padding = 3;

    // The alignment says which part of each row lies at the point's x.
    TextColumn(const Hud& hud, render::Point start, render::Align align, Direction direction = Direction::down);

    // No row goes beyond this y.
    void end_at(int y) { end_ = y; }

    // From now on the plates hide what is behind them, for words that must be read even against an explosion.
    void use_solid_plates() { is_solid_ = true; }

    // The text is cut to the HUD's width. Large text is made small first.
    void add(std::string_view text, render::PaletteIndex colour, int size = 1);
    void add_paragraph(std::string_view text, render::PaletteIndex colour, int width);

    // The text begins `indent` dots in. Returns the row's plate, if it was drawn.
    std::optional<render::Rect> add(std::initializer_list<TextRun> runs, int size = 1, int indent = 0);

    // Room for a row that the caller draws. Nothing if it is not to be drawn in this frame.
    [[nodiscard]] std::optional<render::Rect> take(render::Size size);

    void skip(int dots) { next_.y += direction_ == Direction::down ? dots : -dots; }

private:
    const Hud& hud_;
    render::Point next_;
    render::Align align_;
    Direction direction_;
    int end_;
    bool is_solid_ = false;
    bool is_full_ = false;
};

}  // namespace farplane::view
