#pragma once

#include <span>

#include "client/render/framebuffer.hpp"
#include "client/render/palette.hpp"

namespace farplane::render {

struct Paint {
    constexpr Paint(PaletteIndex index = 0, Blend how = Blend::opaque) : colour(index), blend(how) {}

    PaletteIndex colour;
    Blend blend;
};

// Draws in two dimensions, in the frame's coordinates. Everything is clipped, and any coordinate within +-1,000,000
// is safe. A canvas is a cheap view: the frame and the tables must outlive it.
class Canvas {
public:
    explicit Canvas(Framebuffer& frame, const BlendTables* blends = nullptr)
        : frame_(&frame), blends_(blends), clip_(frame.bounds()) {}

    [[nodiscard]] Size size() const { return frame_->size(); }
    [[nodiscard]] Rect clip() const { return clip_; }
    [[nodiscard]] Canvas clipped_to(Rect area) const;

    // For painters of their own, who must keep inside clip().
    [[nodiscard]] PaletteIndex* row(int y) const { return frame_->row(y); }
    [[nodiscard]] const BlendTables& blends() const { return blends_ ? *blends_ : BlendTables::standard(); }

    void plot(Point at, Paint paint) const {
        if (!clip_.contains(at)) return;
        PaletteIndex& pixel = row(at.y)[at.x];
        pixel = paint.blend == Blend::opaque ? paint.colour : blends().blend(paint.blend, paint.colour, pixel);
    }

    // Both ends included. A thicker line grows down or to the right.
    void line(Point from, Point to, Paint paint, int thickness = 1) const;

    void fill(Rect area, Paint paint) const;
    void outline(Rect area, Paint paint, int thickness = 1) const;

    // The radii are at most 20,000.
    void fill_ellipse(Point centre, Size radii, Paint paint) const;
    void outline_ellipse(Point centre, Size radii, Paint paint, int thickness = 1) const;

    // Convex, in either order. The corners are those of pixels, so a rectangle's corners fill as fill() does.
    void fill_polygon(std::span<const Point> corners, Paint paint) const;

    // Index 0 is clear.
    void sprite(const Framebuffer& image, Point top_left, int scale = 1, Blend blend = Blend::opaque) const;

private:
    Framebuffer* frame_;
    const BlendTables* blends_;
    Rect clip_;
};

}  // namespace farplane::render
