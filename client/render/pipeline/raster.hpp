#pragma once

#include <span>

#include "client/render/pipeline/effect_list.hpp"
#include "client/render/pipeline/facet.hpp"
#include "client/render/pipeline/geometry.hpp"
#include "client/render/render_options.hpp"

namespace farplane::render {

// Writes may stray this many rows above a band and below it.
inline constexpr int spare_rows = tiny_side - 1;

// Some rows of the frame, while they are drawn.
struct Band {
    PixelWord* words = nullptr;  // Aligned for any vector, as is each row.
    int stride = 0;              // At least max_lanes more than the width.
    int top = 0;
    int bottom = 0;
    SubpixelGrid grid;
    bool dither = true;

    [[nodiscard]] PixelWord* row(int y) const { return words + (y - top) * stride; }

    // The pixel is counted from the grid's origin.
    [[nodiscard]] PixelWord* at(Point pixel) const { return row(pixel.y + grid.origin.y) + (pixel.x + grid.origin.x); }
};

// An entry of the painter's algorithm's list: a triangle of either size, and the depth to sort it by.
struct SortedTriangle {
    PixelWord key = 0;
    bool is_tiny = false;
    union {
        const TinyTriangle* tiny;
        const Facet* large;
    };
};

// One thread's working memory for drawing a band.
struct RasterScratch {
    std::vector<const Facet*> facets;  // Those to be set up next.
    LaneArray<std::byte> setups;       // Their layout depends on the SIMD target.
    LaneArray<std::int32_t> occlusion;
};

// Draws what the batches have for the band of that index. Each pixel keeps what is nearest.
void draw_nearest(std::span<const Batch> batches, int index, Shading shading, const Band& band, RasterScratch& scratch);

// Each pixel keeps what is drawn last.
void draw_in_order(std::span<const SortedTriangle> triangles, const Band& band, RasterScratch& scratch);

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band,
                  RasterScratch& scratch);

// Fills the band's touched cells from the same rows of the frame, infinitely far away.
void load_backdrop(const Framebuffer& frame, const TouchedCells& touched, const Band& band);

// Copies the colours of the touched cells to the frame, and leaves the band black and infinitely far.
void resolve(const Band& band, const TouchedCells& touched, Framebuffer& frame);

}  // namespace farplane::render
