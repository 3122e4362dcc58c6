#pragma once

#include <array>
#include <span>

#include "client/render/camera.hpp"
#include "client/render/pipeline/subpixel_grid.hpp"
#include "client/render/pipeline/wide_math.hpp"

namespace farplane::render {

// Clip space: camera space with the lens applied. x and y over `w` are subpixels with focal_bits fractional bits.
struct ClipVertex {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
    std::int64_t w = 0;
    std::int32_t level = 0;
};

inline constexpr int focal_bits = 6;

// A line or a convex polygon. Each plane adds one corner at most, but for rounding.
class ClipPolygon {
public:
    void add(const ClipVertex& corner) {
        if (count_ < corners_.size()) corners_[count_++] = corner;
    }
    void clear() { count_ = 0; }
    [[nodiscard]] std::span<ClipVertex> corners() { return std::span(corners_).first(count_); }
    [[nodiscard]] std::span<const ClipVertex> corners() const { return std::span(corners_).first(count_); }

private:
    std::array<ClipVertex, 12> corners_;
    std::size_t count_ = 0;
};

// What the camera sees: culling against it, clipping to it, and projecting from it.
class ViewVolume {
public:
    ViewVolume(const Camera& camera, Size size);

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] const SubpixelGrid& grid() const { return grid_; }

    // Spheres and depths are in camera space, with 16 fractional bits.
    [[nodiscard]] bool may_see(WideVec3 centre, std::int64_t radius) const;
    [[nodiscard]] bool between_near_and_far(std::int64_t z, std::int64_t radius) const {
        return z - radius >= near_ && z + radius <= far_;
    }
    [[nodiscard]] std::int64_t clamp_to_view(std::int64_t z) const { return std::clamp(z, near_, far_); }

    // How many subpixels across a length covers at a depth in view.
    [[nodiscard]] std::int64_t subpixels_across(std::int64_t length, std::int64_t z) const {
        return (length * focal_x_ / viewport_.divisor(z)) >> focal_bits;
    }

    [[nodiscard]] ClipVertex to_clip(WideVec3 point) const {
        return {point.x * focal_x_, -point.y * focal_y_, point.z, viewport_.divisor(point.z)};
    }

    // A bit for each plane that the vertex is outside: near, far, and the four sides of the guard band.
    [[nodiscard]] unsigned outcode(const ClipVertex& v) const {
        const auto [a, b, c, d, e, f] = plane_distances(v);
        const auto sign = [](std::int64_t distance) {
            return static_cast<unsigned>(static_cast<std::uint64_t>(distance) >> 63);
        };
        // Horner's rule, as one instruction doubles and adds.
        return sign(a) + 2 * (sign(b) + 2 * (sign(c) + 2 * (sign(d) + 2 * (sign(e) + 2 * sign(f)))));
    }

    // Sutherland-Hodgman. Two polygons that share an edge cut it at the very same points.
    void clip(ClipPolygon& polygon) const;

    // Clips and projects a polygon, and calls `each` with the corners of each triangle of a fan across it.
    void clip_to_triangles(ClipPolygon& polygon, auto&& each) const {
        clip(polygon);
        const std::span corners = polygon.corners();
        if (corners.size() < 3) return;
        const ScreenVertex hub = project(corners[0]);
        ScreenVertex from = project(corners[1]);
        for (const ClipVertex& corner : corners.subspan(2)) {
            const ScreenVertex to = project(corner);
            each(hub, from, to);
            from = to;
        }
    }

    // The vertex must be inside, or a result of clip().
    [[nodiscard]] ScreenVertex project(const ClipVertex& v) const {
        const Reciprocal over_w(v.w);
        const auto snap = [&](std::int64_t offset, int axis) {
            return static_cast<int>(shift_rounding(axis + over_w.of(offset), focal_bits));
        };
        return {{snap(v.x, axis_.x), snap(v.y, axis_.y)}, depth_at(v.z, over_w), v.level};
    }

    // `over_w` is of the viewport's divisor at that z.
    [[nodiscard]] std::int32_t depth_at(std::int64_t z, const Reciprocal& over_w) const {
        constexpr int bits = 30;
        const std::int64_t fraction = viewport_.parallel() ? over_span_.of(far_ - z, bits) : over_w.of(near_ << bits);
        return depth_margin + static_cast<std::int32_t>((fraction * depth_range) >> bits);
    }

    // The depth lost for each `w` of distance gained, at a vertex of the given depth.
    [[nodiscard]] std::int64_t depth_slope(std::int32_t depth) const {
        return viewport_.parallel() ? over_span_.of(viewport_.divisor(0) * depth_range, 0) : depth - depth_margin;
    }

    // Where the line of sight meets the grid, in subpixels with focal_bits fractional bits.
    [[nodiscard]] Point axis() const { return axis_; }

private:
    static constexpr std::size_t plane_count = 6;

    // A Plane whose distance can span the world.
    struct Boundary {
        Vec3 inward;
        std::int64_t distance;
    };

    // How far inside each clipping plane a vertex is, each to a scale of its own.
    [[nodiscard]] std::array<std::int64_t, plane_count> plane_distances(const ClipVertex& v) const {
        const std::int64_t edge = v.w * (guard_band << focal_bits);
        return {v.z - near_, far_ - v.z, edge + v.x, edge - v.x, edge + v.y, edge - v.y};
    }

    Viewport viewport_;
    SubpixelGrid grid_;
    std::int64_t near_;
    std::int64_t far_;
    Reciprocal over_span_;
    std::int64_t focal_x_;
    std::int64_t focal_y_;
    Point axis_;
    std::array<Boundary, plane_count> frustum_;
};

}  // namespace farplane::render
