#pragma once

#include <span>

#include "client/render/pipeline/effect_list.hpp"
#include "client/render/pipeline/triangle.hpp"
#include "client/render/render_options.hpp"

namespace farplane::render {

// Some rows of the frame, while they are drawn. After the last comes a spare row, which takes the writes of tiny
// triangles that hang over the top or the bottom.
struct Band {
    PixelWord* words = nullptr;  // Aligned for any vector, as is each row.
    int stride = 0;              // At least max_lanes more than the width.
    int width = 0;
    int top = 0;
    int bottom = 0;
    int subpixel_bits = 0;
    bool dither = true;

    [[nodiscard]] PixelWord* row(int y) const { return words + (y - top) * stride; }
};

// An entry of the painter's algorithm's list: a triangle of either size, and the depth to sort it by.
struct SortedTriangle {
    PixelWord key = 0;
    bool is_tiny = false;
    union {
        const TinyTriangle* tiny;
        const Triangle* large;
    };
};

// Each pixel keeps what is nearest.
void draw_nearest(std::span<const TinyTriangle> tiny, std::span<const Triangle> large, Shading shading,
                  const Band& band);

// Each pixel keeps what is drawn last.
void draw_in_order(std::span<const SortedTriangle> triangles, const Band& band);

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band);

// Fills the band from the same rows of the frame, infinitely far away.
void load_backdrop(const Framebuffer& frame, const Band& band);

// Copies the band's colours to the frame, and leaves the band black and infinitely far.
void resolve(const Band& band, Framebuffer& frame);

}  // namespace farplane::render
