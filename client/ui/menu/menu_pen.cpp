#include "client/ui/menu/menu_pen.hpp"

#include <algorithm>

namespace farplane {

DotGrid dot_grid(Size picture, int samples) {
    const int scale = std::max(std::min({(picture.height + 135) / 270, picture.height / 200, picture.width / 320}), 1);
    return {scale * samples, {picture.width / scale, picture.height / scale}};
}

Rect MenuPen::pixels(Rect area) const {
    return {area.x * grid.scale, area.y * grid.scale, area.width * grid.scale, area.height * grid.scale};
}

void MenuPen::sweep(Rect area, Ramp ramp, int from_shade, int to_shade, Blend blend) const {
    const Rect whole = pixels(area);
    const Rect part = intersection(whole, canvas.clip());
    for (int y = part.y; y < part.bottom(); ++y) {
        for (int x = part.x; x < part.right(); ++x) {
            const int sixteenths = from_shade * 16 + (to_shade - from_shade) * 16 * (x - whole.x) / whole.width;
            canvas.plot({x, y}, {palette_index(ramp, (sixteenths + dither_threshold(x, y)) / 16), blend});
        }
    }
}

int MenuPen::write(Point at, int width, std::string_view text, PaletteIndex colour, Align align, int size) const {
    return Pen::text({at.x + width * static_cast<int>(align) / 2, at.y}, fitted(text, width, size), colour, align,
                     size);
}

}  // namespace farplane
