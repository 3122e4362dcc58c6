#include "client/ui/menu/menu_canvas.hpp"

#include <algorithm>

namespace farplane::ui {

DotGrid dot_grid(render::Size picture, int samples) {
    const int nearest_to_usual = (picture.height + usual_dots.height / 2) / usual_dots.height;
    const int largest_that_fits = std::min(picture.height / smallest_dots.height, picture.width / smallest_dots.width);
    const int scale = std::max(std::min(nearest_to_usual, largest_that_fits), 1);
    return {scale * samples, {picture.width / scale, picture.height / scale}};
}

render::Rect MenuCanvas::pixels(render::Rect area) const {
    return {area.x * grid.scale, area.y * grid.scale, area.width * grid.scale, area.height * grid.scale};
}

void MenuCanvas::gradient(render::Rect area, mesh::Ramp ramp, int from_shade, int to_shade, render::Blend blend) const {
    constexpr int dither_levels = 16;
    const render::Rect whole = pixels(area);
    const render::Rect part = render::intersection(whole, canvas.clip());
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            const int rise = (to_shade - from_shade) * dither_levels * (x - whole.x) / whole.width;
            const int shade = (from_shade * dither_levels + rise + render::dither_threshold(x, y)) / dither_levels;
            canvas.plot({x, y}, {render::palette_index(ramp, shade), blend});
        }
    }
}

int MenuCanvas::write(render::Point at, int width, std::string_view text, render::PaletteIndex colour,
                      render::Align align, int size) const {
    render::Point anchor = at;
    if (align == render::Align::centre) anchor.x += width / 2;
    if (align == render::Align::right) anchor.x += width;
    return view::ScaledCanvas::text(anchor, fitted(text, width, size), colour, align, size);
}

}  // namespace farplane::ui
