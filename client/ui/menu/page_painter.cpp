#include "client/ui/menu/page_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "client/render/text_direction.hpp"
#include "client/ui/menu/logo.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::ui {
namespace {

// All lengths are in dots.
constexpr int arrow_width = 8;
constexpr int text_gap = 3;
constexpr int cell_gap = 4;
constexpr int cursor_width = 2;
constexpr render::PaletteIndex placeholder = render::palette_index(mesh::Ramp::steel, 8);

int text_top(render::Rect row) {
    return row.y + (row.height - render::Font::capital_height) / 2 - render::Font::capital_top;
}

// Dark behind the column, and clear again a little to its right.
void paint_backdrop(const MenuCanvas& pen, const Page& page, const PageLayout& layout) {
    struct Style {
        int shade;    // lower is darker
        int overlap;  // how far into the rows the fade begins
    };
    constexpr std::array<Style, 3> by_form{{{.shade = 7, .overlap = 50}, {.shade = 4}, {.shade = 3}}};
    constexpr int fade_width = 90;
    const Style style = by_form[static_cast<std::size_t>(page.form)];
    const int solid_width = layout.rows.right() - style.overlap;
    const int height = pen.grid.size.height + 1;
    pen.darken({0, 0, solid_width, height}, style.shade);
    pen.gradient({solid_width, 0, fade_width, height}, mesh::Ramp::grey, style.shade, render::brightest_shade,
                 render::Blend::dim);
}

void paint_head(const MenuCanvas& pen, const Page& page, const PageLayout& layout) {
    const render::Rect head = layout.head;
    if (page.form == Page::Form::title) return draw_logo(pen, head);
    const int width = layout.back.x - head.x - row_padding - cell_gap;
    const int size = pen.font.width(page.title, 2) <= width ? 2 : 1;
    pen.write({head.x + row_padding, size == 2 ? head.y : text_top(layout.back)}, width, page.title, ink::bright,
              render::Align::left, size);
    pen.write({layout.back.x, text_top(layout.back)}, layout.back.width, "◀ Back", ink::quiet, render::Align::right);
    pen.gradient({head.x, head.bottom() - 1, head.width, 1}, mesh::Ramp::cyan, 14, 1, render::Blend::add);
}

void paint_lines(const MenuCanvas& pen, std::span<const std::string> lines, render::Rect area,
                 render::PaletteIndex colour) {
    for (int y = area.y; const std::string& line : lines) {
        if (y < area.bottom()) pen.write({area.x, y}, area.width, line, colour);
        y += render::Font::line_height;
    }
}

void paint_bar(const MenuCanvas& pen, render::Rect area, double level, bool lit) {
    constexpr render::Size segment{2, 5};
    constexpr int pitch = segment.width + 1;
    constexpr int shade_rise = 4;  // from the first segment to the last
    const int first_shade = lit ? 10 : 7;
    const int segments = area.width / pitch;
    const auto filled = std::lround(std::clamp(level, 0.0, 1.0) * segments);
    for (int i = 0; i < segments; ++i) {
        const render::PaletteIndex colour =
            render::palette_index(mesh::Ramp::cyan, first_shade + shade_rise * i / segments);
        pen.fill({area.x + i * pitch, text_top(area) + 2, segment.width, segment.height},
                 i < filled ? colour : ink::faint);
    }
}

// The longest end of the text that fits.
std::string last_fitting(const render::Font& font, std::u32string_view text, int width) {
    std::size_t first = text.size();
    for (; first > 0; --first) {
        width -= font.width(utf8(text.substr(first - 1, 1)));
        if (width < 0) break;
    }
    return utf8(text.substr(first));
}

void paint_choice(const MenuCanvas& pen, const Row& row, render::Rect area, bool selected) {
    const int y = text_top(area);
    const render::PaletteIndex arrows = selected ? ink::warm : ink::faint;
    pen.write({area.x, y}, arrow_width, "◀", arrows);
    pen.write({area.right() - arrow_width, y}, arrow_width, "▶", arrows, render::Align::right);
    pen.write({area.x + arrow_width, y}, area.width - 2 * arrow_width, row.value, selected ? ink::bright : ink::accent,
              render::Align::centre);
}

render::PaletteIndex value_colour(const Row& row, bool selected) {
    if (selected) return ink::bright;
    if (row.heading) return ink::warm;
    return row.choose ? ink::accent : ink::plain;
}

render::PaletteIndex label_colour(const Row& row, bool selected) {
    if (selected) return ink::bright;
    if (row.heading) return ink::warm;
    return row.selectable() ? ink::plain : ink::quiet;
}

// The columns end where the area does. Returns the x at which they begin.
int paint_cells(const MenuCanvas& pen, const Page& page, const Row& row, render::Rect area,
                render::PaletteIndex colour) {
    const int left = area.right() - std::reduce(page.columns.begin(), page.columns.end());
    int x = left;
    for (std::size_t i = 0; i < page.columns.size(); ++i) {
        pen.write({x + cell_gap, text_top(area)}, page.columns[i] - cell_gap, row.cells.at(i), colour);
        x += page.columns[i];
    }
    return left;
}

// Returns the x at which the label must end.
int paint_value(const MenuCanvas& pen, const Page& page, const Row& row, render::Rect area, bool selected,
                Caret caret) {
    const render::Rect value = value_area(area);
    const int y = text_top(area);
    const render::PaletteIndex colour = value_colour(row, selected);
    if (!row.cells.empty()) return paint_cells(pen, page, row, value, colour);

    const bool label_fits = area.x + 2 * row_padding + pen.width(row.label) <= value.x;
    if (row.text) {
        paint_text_entry(pen, row, value, selected, caret);
    } else if (row.adjust && !row.level) {
        paint_choice(pen, row, value, selected);
    } else if (page.form == Page::Form::wide && !row.value.empty() && !row.level && label_fits) {
        pen.write({value.x + text_gap, y}, value.width - text_gap, row.value, colour);
    } else {
        if (row.level) paint_bar(pen, bar_area(area), *row.level, selected);
        pen.write({value.x, y}, value.width, row.value, colour, render::Align::right);
        if (!row.level) return value.right() - std::min(pen.font.width(row.value), value.width);
    }
    return value.x;
}

void paint_row(const MenuCanvas& pen, const Page& page, const Row& row, render::Rect area, bool selected, Caret caret) {
    if (selected) {
        constexpr int left_shade = 7;
        const int right_shade = page.form == Page::Form::title ? 0 : 2;
        pen.gradient({area.x, area.y, area.width, area.height - 1}, mesh::Ramp::blue, left_shade, right_shade,
                     render::Blend::add);
        pen.fill({area.x, area.y, cursor_width, area.height - 1}, ink::warm);
    }
    const int x = area.x + row_padding;
    const int limit = paint_value(pen, page, row, area, selected, caret) - text_gap;
    const int end = pen.write({x, text_top(area)}, limit - x, row.label, label_colour(row, selected)) + text_gap;
    if (row.heading && row.cells.empty()) {
        pen.gradient({end, text_top(area) + 4, limit - end, 1}, mesh::Ramp::fire, 6, 0, render::Blend::add);
    }
}

void paint_scroll_bar(const MenuCanvas& pen, const PageLayout& layout, int first, int count) {
    if (count <= layout.visible_rows()) return;
    const render::Rect track{layout.rows.right() + 2, layout.rows.y, 2, layout.rows.height};
    constexpr int min_thumb_height = 4;
    const int thumb_height = std::max(track.height * layout.visible_rows() / count, min_thumb_height);
    const int hidden_rows = count - layout.visible_rows();
    const int thumb_y = track.y + (track.height - thumb_height) * first / hidden_rows;
    pen.fill(track, ink::faint);
    pen.fill({track.x, thumb_y, track.width, thumb_height}, ink::accent);
}

}  // namespace

void paint_page(const MenuCanvas& pen, const Page& page, const PageLayout& layout, PageCursor cursor) {
    paint_backdrop(pen, page, layout);
    paint_head(pen, page, layout);
    paint_lines(pen, layout.text_lines, layout.text, ink::plain);
    const auto count = static_cast<int>(page.rows.size());
    for (int i = cursor.first_visible; i < std::min(count, cursor.first_visible + layout.visible_rows()); ++i) {
        const Row& row = page.rows[static_cast<std::size_t>(i)];
        paint_row(pen, page, row, layout.row(i - cursor.first_visible), i == cursor.row && row.selectable(),
                  cursor.caret);
    }
    paint_scroll_bar(pen, layout, cursor.first_visible, count);
    if (cursor.row < count) {
        const std::string& help = page.rows[static_cast<std::size_t>(cursor.row)].help;
        paint_lines(pen, view::wrapped_lines(pen.font, help, layout.help.width), layout.help, ink::quiet);
    }
}

void paint_text_entry(const MenuCanvas& pen, const Row& row, render::Rect area, bool selected, Caret caret) {
    pen.darken({area.x, area.y + 1, area.width, area.height - 2}, 5);
    pen.fill({area.x, area.bottom() - 2, area.width, 1}, selected ? ink::accent : ink::faint);
    const render::Point at{area.x + text_gap, text_top(area)};
    const int width = area.width - 2 * text_gap - 1;
    const auto shown = [&row](std::string_view part) {
        const std::u32string characters = code_points(part);
        return row.secret ? std::u32string(characters.size(), U'●') : characters;
    };
    const std::string_view text = *row.text;
    const std::size_t split = selected ? text.size() - std::min(caret.bytes_after, text.size()) : 0;
    const std::string after = utf8(shown(text.substr(split)));
    const int room = width - std::min(pen.width(after), width / 4);
    if (text.empty()) pen.write({at.x + 2, at.y}, width, row.value, placeholder);
    const std::string before = last_fitting(pen.font, shown(text.substr(0, split)), room);
    const std::string rest = pen.font.fitted(after, width - pen.width(before));
    const bool is_reversed = !row.secret && render::reads_right_to_left(text);
    const int x = pen.write(at, width, is_reversed ? rest : before, ink::bright);
    pen.write({x, at.y}, at.x + width - x, is_reversed ? before : rest, ink::bright);
    if (selected && caret.lit) pen.fill({x - 1, at.y, 1, render::Font::line_height - 1}, ink::warm);
}

void paint_prompts(const MenuCanvas& pen, const PageLayout& layout, std::string_view prompts) {
    constexpr int below_line = 2;
    const int top = pen.grid.size.height - below_line - render::Font::line_height;
    if (top >= layout.help.bottom())
        pen.write({layout.help.x, top}, pen.grid.size.width - layout.help.x, prompts, ink::accent);
}

void paint_notices(const MenuCanvas& pen, std::span<const std::string> texts) {
    constexpr int padding_above = 4;
    constexpr int padding_below = 3;
    constexpr int gap = 4;  // below each plate
    const render::Size dots = pen.grid.size;
    int bottom = dots.height;
    for (std::size_t i = texts.size(); i > 0; --i) {
        const auto lines = view::wrapped_lines(pen.font, texts[i - 1], dots.width - 4 * row_padding);
        int width = 0;
        for (const std::string& line : lines) width = std::max(width, pen.font.width(line));
        const int height = static_cast<int>(lines.size()) * render::Font::line_height;
        const render::Rect area{(dots.width - width) / 2, bottom - gap - padding_below - height, width, height};
        const render::Rect plate{area.x - row_padding, area.y - padding_above, width + 2 * row_padding,
                                 padding_above + height + padding_below};
        pen.fill(plate, render::palette_index(mesh::Ramp::steel, 1));
        pen.fill({plate.x, plate.y, cursor_width, plate.height}, ink::warm);
        paint_lines(pen, lines, area, ink::bright);
        bottom = plate.y;
    }
}

}  // namespace farplane::ui
