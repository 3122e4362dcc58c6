#include "client/ui/menu/page_layout.hpp"

#include <algorithm>

namespace farplane {

PageLayout lay_out(const Page& page, const Font& font, Size dots) {
    constexpr Size usual{480, 270};
    const bool roomy = dots.height >= 240;
    const bool is_title = page.form == Page::Form::title;
    const int inset = std::clamp((dots.width - 300) / 8, 8, 40);
    const int widest = std::array{190, 226, 400}[static_cast<std::size_t>(page.form)];
    const int width = std::min(widest, dots.width - 2 * inset);
    const int margin = roomy ? 14 + std::max(dots.height - usual.height, 0) / 4 : 6;

    PageLayout layout;
    layout.row_height = (roomy ? 14 : 12) + (is_title && dots.height >= usual.height ? 2 : 0);
    layout.head = {inset, margin + (is_title ? margin : 0), width, is_title ? 40 : 22};
    if (!is_title) layout.back = {inset + width - 36, margin + 4, 36, 14};

    const int help_height = (page.form == Page::Form::wide ? 2 : 3) * Font::line_height;
    layout.help = {inset + row_padding, dots.height - margin - help_height, width - 2 * row_padding, help_height};

    constexpr std::size_t max_text_lines = 6;
    if (!page.text.empty()) layout.text_lines = wrapped_lines(font, page.text, layout.help.width);
    layout.text_lines.resize(std::min(layout.text_lines.size(), max_text_lines));
    layout.text = {layout.help.x, layout.head.bottom() + (roomy ? 8 : 4), layout.help.width,
                   static_cast<int>(layout.text_lines.size()) * Font::line_height};

    const int top = layout.text.bottom() + (page.text.empty() ? 0 : 6);
    const int room = layout.help.y - 4 - top;
    layout.rows = {inset, top, width, room - room % layout.row_height};
    return layout;
}

Rect value_area(Rect row) {
    const int width = row.width > 260 ? row.width * 3 / 5 : 104;
    return {row.right() - row_padding - width, row.y, width, row.height};
}

Rect bar_area(Rect row) {
    constexpr int room_for_number = 32;
    const Rect value = value_area(row);
    return {value.x, value.y, value.width - room_for_number, value.height};
}

}  // namespace farplane
