#include "client/ui/menu/logo.hpp"

#include <array>
#include <string_view>

namespace farplane::ui {
namespace {

// A letter is convex strokes on a grid 12 wide and 14 tall, with y down.
using Stroke = std::array<render::Point, 4>;
constexpr int letter_height = 14;
constexpr int letter_pitch = 13;
constexpr int slant = 4;  // how far the top leans past the foot

constexpr Stroke bar(int left, int top, int right, int bottom) {
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

std::vector<Stroke> strokes_of(char letter) {
    constexpr Stroke stem = bar(0, 0, 3, 14);
    constexpr Stroke roof{{{0, 0}, {8, 0}, {11, 3}, {0, 3}}};
    constexpr Stroke bowl = bar(8, 3, 11, 7);
    constexpr Stroke belly{{{0, 6}, {11, 6}, {8, 9}, {0, 9}}};
    constexpr Stroke top_arm{{{0, 0}, {12, 0}, {10, 3}, {0, 3}}};
    constexpr Stroke middle_arm{{{0, 6}, {9, 6}, {7, 9}, {0, 9}}};
    constexpr Stroke foot{{{0, 11}, {11, 11}, {11, 14}, {0, 14}}};
    switch (letter) {
    case 'F': return {stem, top_arm, middle_arm};
    case 'A': return {bar(0, 3, 3, 14), {{{3, 0}, {11, 0}, {11, 3}, {0, 3}}}, bar(8, 0, 11, 14), bar(0, 7, 11, 10)};
    case 'R': return {stem, roof, bowl, belly, {{{4, 8}, {8, 8}, {12, 14}, {8, 14}}}};
    case 'P': return {stem, roof, bowl, belly};
    case 'L': return {stem, foot};
    case 'N': return {stem, bar(8, 0, 11, 14), {{{0, 0}, {3, 0}, {11, 14}, {8, 14}}}};
    default: return {stem, top_arm, middle_arm, foot};
    }
}

void fill_name(const render::Canvas& canvas, render::Rect area, render::Paint paint) {
    constexpr std::string_view name = "FARPLANE";
    constexpr int grid_width = static_cast<int>(name.size()) * letter_pitch - 1 + slant;
    for (int place = 0; const char letter : name) {
        for (Stroke stroke : strokes_of(letter)) {
            for (render::Point& corner : stroke) {
                const int x = (place + corner.x) * letter_height + (letter_height - corner.y) * slant;
                corner = {area.x + x * area.width / (grid_width * letter_height),
                          area.y + corner.y * area.height / letter_height};
            }
            canvas.fill_polygon(stroke, paint);
        }
        place += letter_pitch;
    }
}

// Polished metal that mirrors a sky above and a sunset below.
render::PaletteIndex chrome(int row, int rows) {
    const int horizon = rows * 4 / 7;
    if (row < horizon) return render::palette_index(mesh::Ramp::steel, 8 + 8 * row / horizon);
    return render::palette_index(mesh::Ramp::fire, 7 + 8 * (row - horizon) / (rows - horizon));
}

}  // namespace

void draw_logo(const MenuCanvas& pen, render::Rect area) {
    const int dot = pen.grid.scale;
    const render::Rect name = pen.pixels({area.x, area.y, area.width, 2 * letter_height});
    fill_name(pen.canvas, {name.x + dot, name.y + 2 * dot, name.width, name.height},
              render::palette_index(mesh::Ramp::blue, 3));
    for (int row = 0; row < name.height; ++row) {
        fill_name(pen.canvas.clipped_to({name.x, name.y + row, name.width, 1}), name, chrome(row, name.height));
    }
    pen.gradient({area.x, area.y + 2 * letter_height + 5, area.width, 1}, mesh::Ramp::cyan, 14, 0, render::Blend::add);
}

}  // namespace farplane::ui
