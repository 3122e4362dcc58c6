#include "client/ui/pen.hpp"

#include <algorithm>

#include "shared/text/clean_text.hpp"

namespace farplane {

DotGrid dot_grid(Size picture, int samples) {
    const int scale = std::max(std::min({(picture.height + 135) / 270, picture.height / 200, picture.width / 320}), 1);
    return {scale * samples, {picture.width / scale, picture.height / scale}};
}

Rect Pen::pixels(Rect area) const {
    return {area.x * grid.scale, area.y * grid.scale, area.width * grid.scale, area.height * grid.scale};
}

void Pen::sweep(Rect area, Ramp ramp, int from_shade, int to_shade, Blend blend) const {
    const Rect whole = pixels(area);
    const Rect part = intersection(whole, canvas.clip());
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            const int sixteenths = from_shade * 16 + (to_shade - from_shade) * 16 * (x - whole.x) / whole.width;
            canvas.plot({x, y}, {palette_index(ramp, (sixteenths + dither_threshold(x, y)) / 16), blend});
        }
    }
}

int Pen::write(Point at, int width, std::string_view text, PaletteIndex colour, Align align, int size) const {
    const int x = at.x + width * static_cast<int>(align) / 2;
    return font.draw(canvas, {x * grid.scale, at.y * grid.scale}, font.fitted(text, width, size),
                     {.paint = colour, .scale = grid.scale * size, .align = align, .shadow = true}) /
           grid.scale;
}

std::vector<std::string> wrapped_lines(const Font& font, std::string_view text, int width) {
    std::vector<std::string> lines;
    std::string line;
    for (const char32_t character : code_points(text)) {
        const std::string next = utf8({&character, 1});
        if (character != U' ' && font.width(line + next) > width) {
            const std::size_t space = line.rfind(' ');
            lines.push_back(line.substr(0, space));
            line.erase(0, space == std::string::npos ? space : space + 1);
        }
        line += next;
    }
    if (!line.empty()) lines.push_back(line);
    return lines;
}

}  // namespace farplane
