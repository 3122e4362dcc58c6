#pragma once

#include <array>
#include <functional>
#include <span>

#include "client/render/camera.hpp"
#include "client/render/pipeline/subpixel_grid.hpp"
#include "client/render/pipeline/wide_math.hpp"

namespace farplane::render {

// Clip space: camera space with the lens applied. x and y over `w` are subpixels with focal_bits fractional bits.
struct ClipVertex {
    std::int64_t x;
    std::int64_t y;
    std::int64_t z;
    std::int64_t w;
    std::int32_t colour;            // A fine colour.
    const ScreenVertex* projected;  // If it has been projected already. Every triangle must then use that very point.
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
    [[nodiscard]] bool may_see(WideVec3 centre, std::int64_t radius) const {
        // The view is symmetrical, so of each pair of sides only the nearer matters.
        const auto inside = [&](const Side& side, std::int64_t offset) {
            return ((centre.z * side.ahead - std::abs(offset) * side.across) >> Fixed::fraction_bits) + side.reach;
        };
        const std::int64_t least =
            std::min(std::min(centre.z - near_, far_ - centre.z),
                     std::min(inside(left_and_right_, centre.x), inside(top_and_bottom_, centre.y)));
        return least + radius >= 0;
    }
    [[nodiscard]] bool between_near_and_far(std::int64_t z, std::int64_t radius) const {
        return z - radius >= near_ && z + radius <= far_;
    }
    [[nodiscard]] std::int64_t near_plane() const { return near_; }
    [[nodiscard]] std::int64_t far_plane() const { return far_; }
    [[nodiscard]] std::int64_t clamp_to_view(std::int64_t z) const { return std::clamp(z, near_, far_); }

    // How many subpixels across a length covers at a depth in view.
    [[nodiscard]] std::int64_t subpixels_across(std::int64_t length, std::int64_t z) const {
        return (length * focal_x_ / viewport_.divisor(z)) >> focal_bits;
    }

    [[nodiscard]] ClipVertex to_clip(WideVec3 point) const {
        return {point.x * focal_x_, -point.y * focal_y_, point.z, viewport_.divisor(point.z), 0, nullptr};
    }

    // A quick test that spares some clipping: true only if all of it is beyond one side of the frame.
    [[nodiscard]] bool is_beside_frame(const ClipPolygon& polygon) const;

    // Sutherland-Hodgman. Two polygons that share an edge cut it at the very same points.
    void clip(ClipPolygon& polygon) const;

    // Clips and projects a polygon, and calls `each` with the corners of each triangle of a fan across it.
    void clip_to_triangles(ClipPolygon& polygon, auto&& each) const {
        clip(polygon);
        fan_out(
            polygon.corners(), [this](const ClipVertex& v) { return v.projected ? *v.projected : project(v); }, each);
    }

    // The same for a quad that is on the screen already, but may reach past the guard band.
    void clip_to_triangles(const std::array<ScreenVertex, 4>& quad, auto&& each) const {
        if (std::ranges::all_of(quad, in_guard_band, &ScreenVertex::at)) {
            return fan_out(std::span(quad), std::identity(), each);
        }
        ClipPolygon polygon;
        for (const ScreenVertex& v : quad) polygon.add(to_flat_clip(v));
        cut(polygon, side_planes);
        fan_out(polygon.corners(), from_flat_clip, each);
    }

    // The vertex must be inside, or a result of clip().
    [[nodiscard]] ScreenVertex project(const ClipVertex& v) const {
        const Reciprocal over_w(v.w);
        const auto snap = [&](std::int64_t offset, int axis) {
            return static_cast<int>(shift_rounding(axis + over_w.of(offset), focal_bits));
        };
        return {{snap(v.x, axis_.x), snap(v.y, axis_.y)}, depth_at(v.z, over_w), v.colour};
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
    // A set of planes has a bit for each: near, far, and the four sides of the guard band.
    static constexpr std::size_t plane_count = 6;
    static constexpr unsigned all_planes = 0b111111;
    static constexpr unsigned side_planes = 0b111100;

    // A side of the view: its inward unit normal, and how far it is from the eye.
    struct Side {
        std::int64_t across;
        std::int64_t ahead;
        std::int64_t reach;
    };

    // How far inside each clipping plane a vertex is, each to a scale of its own.
    [[nodiscard]] std::array<std::int64_t, plane_count> plane_distances(const ClipVertex& v) const {
        const std::int64_t edge = v.w * (guard_band << focal_bits);
        return {v.z - near_, far_ - v.z, edge + v.x, edge - v.x, edge + v.y, edge - v.y};
    }

    // The planes that any corner is outside.
    [[nodiscard]] unsigned planes_crossed(const ClipPolygon& polygon) const;
    void cut(ClipPolygon& polygon, unsigned planes) const;

    // A clip space in which w is 1 and z is the depth, so that all is interpolated as it is across the screen.
    [[nodiscard]] static ClipVertex to_flat_clip(const ScreenVertex& v);
    [[nodiscard]] static ScreenVertex from_flat_clip(const ClipVertex& v);

    static void fan_out(auto corners, const auto& to_screen, const auto& each) {
        if (corners.size() < 3) return;
        const ScreenVertex hub = to_screen(corners[0]);
        ScreenVertex from = to_screen(corners[1]);
        for (const auto& corner : corners.subspan(2)) {
            const ScreenVertex to = to_screen(corner);
            each(hub, from, to);
            from = to;
        }
    }

    Viewport viewport_;
    SubpixelGrid grid_;
    std::int64_t near_;
    std::int64_t far_;
    Reciprocal over_span_;
    std::int64_t focal_x_;
    std::int64_t focal_y_;
    Point axis_;
    Side left_and_right_{};
    Side top_and_bottom_{};
};

}  // namespace farplane::render
