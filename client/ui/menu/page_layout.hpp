#pragma once

#include "client/ui/menu/menu_canvas.hpp"
#include "client/ui/menu/page.hpp"

namespace farplane::ui {

// Where the parts of a page lie, in dots. Both drawing and hit-testing use it.
struct PageLayout {
    render::Rect head;  // the title or the logo
    render::Rect back;  // empty on the title page
    std::vector<std::string> text_lines;
    render::Rect text;
    render::Rect rows;
    int row_height = 0;
    render::Rect help;

    [[nodiscard]] int visible_rows() const { return rows.height / row_height; }

    // `place` is 0 for the first visible row.
    [[nodiscard]] render::Rect row(int place) const {
        return {rows.x, rows.y + place * row_height, rows.width, row_height};
    }
};

inline constexpr int row_padding = 6;

[[nodiscard]] PageLayout lay_out(const Page& page, const render::Font& font, render::Size dots);

// Within a row's area: where its value goes, and within that its bar.
[[nodiscard]] render::Rect value_area(render::Rect row);
[[nodiscard]] render::Rect bar_area(render::Rect row);

}  // namespace farplane::ui
