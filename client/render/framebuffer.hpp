#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace farplane::render {

// A colour: ramp * 16 + shade.
using PaletteIndex = std::uint8_t;

// In pixels from the top left corner; y points down.
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

struct Size {
    int width = 0;
    int height = 0;

    friend constexpr bool operator==(Size, Size) = default;
};

struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    // One past the last column, and the last row.
    [[nodiscard]] constexpr int right() const { return x + width; }
    [[nodiscard]] constexpr int bottom() const { return y + height; }
    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr bool contains(Point p) const {
        return p.x >= x && p.x < right() && p.y >= y && p.y < bottom();
    }

    friend constexpr bool operator==(Rect, Rect) = default;
};

[[nodiscard]] constexpr Rect intersection(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(0, std::min(a.right(), b.right()) - x), std::max(0, std::min(a.bottom(), b.bottom()) - y)};
}

// Holds 4K at two samples a pixel each way.
inline constexpr int max_frame_side = 8192;

// One byte a pixel, row after row with no gaps. It also serves as a sprite.
class Framebuffer {
public:
    Framebuffer() = default;

    // All black. Each side is at most max_frame_side.
    explicit Framebuffer(Size size) : size_(size), pixels_(static_cast<std::size_t>(size.width * size.height)) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] Rect bounds() const { return {0, 0, size_.width, size_.height}; }

    [[nodiscard]] std::span<PaletteIndex> pixels() { return pixels_; }
    [[nodiscard]] std::span<const PaletteIndex> pixels() const { return pixels_; }
    [[nodiscard]] PaletteIndex* row(int y) { return pixels_.data() + y * size_.width; }
    [[nodiscard]] const PaletteIndex* row(int y) const { return pixels_.data() + y * size_.width; }
    [[nodiscard]] PaletteIndex at(Point p) const { return row(p.y)[p.x]; }

    friend bool operator==(const Framebuffer&, const Framebuffer&) = default;

private:
    Size size_;
    std::vector<PaletteIndex> pixels_;
};

}  // namespace farplane::render
