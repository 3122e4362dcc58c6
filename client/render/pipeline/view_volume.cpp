#include "client/render/pipeline/view_volume.hpp"

namespace farplane::render {
namespace {

constexpr std::int32_t farthest_plane = 1 << 17;

// Always from the inside end, so that the direction of an edge does not matter.
ClipVertex crossing(const ClipVertex& inside, std::int64_t above, const ClipVertex& outside, std::int64_t below) {
    constexpr int bits = 48;
    const auto t = static_cast<std::int64_t>((Int128{above} << bits) / (above - below));
    const auto between = [t](std::int64_t from, std::int64_t to) { return from + product(to - from, t, bits); };
    return {between(inside.x, outside.x),
            between(inside.y, outside.y),
            between(inside.z, outside.z),
            between(inside.w, outside.w),
            static_cast<std::int32_t>(between(inside.colour, outside.colour)),
            nullptr};
}

}  // namespace

ViewVolume::ViewVolume(const Camera& camera, Size size)
    : viewport_(camera, size),
      grid_(size),
      near_(camera.lens.near_plane.raw),
      far_(std::max(near_ + 1, std::int64_t{std::min(camera.lens.far_plane, farthest_plane)} * Fixed::one_raw)),
      over_span_(far_ - near_),
      focal_x_(shift_rounding(viewport_.focal_x_raw(), Fixed::fraction_bits - grid_.bits - focal_bits)),
      focal_y_(shift_rounding(viewport_.focal_y_raw(), Fixed::fraction_bits - grid_.bits - focal_bits)) {
    const int half_pixel = 1 << (grid_.bits + focal_bits - 1);
    axis_ = {(size.width % 2 - 1) * half_pixel, (size.height % 2 - 1) * half_pixel};

    // A pixel beyond the frame's edge, to allow for rounding.
    const auto side = [this](int pixels, std::int64_t focal) {
        const std::int64_t half = std::int64_t{pixels + 2} * Fixed::one_raw / 2;
        if (viewport_.parallel()) return Side{Fixed::one_raw, 0, half * viewport_.divisor(0) / focal};
        const Vec3 inward = unit(WideVec3{focal, 0, half});
        return Side{inward.x.raw, inward.z.raw, 0};
    };
    left_and_right_ = side(size.width, viewport_.focal_x_raw());
    top_and_bottom_ = side(size.height, viewport_.focal_y_raw());
}

bool ViewVolume::is_beside_frame(const ClipPolygon& polygon) const {
    // A pixel past each side, to allow for rounding. A sign that survives says that every corner is beyond that side.
    const auto reach = [this](int middle) { return std::int64_t{middle + 2} << (grid_.bits + focal_bits); };
    std::array<std::int64_t, 4> signs{-1, -1, -1, -1};
    for (const ClipVertex& corner : polygon.corners()) {
        const std::int64_t side = corner.w * reach(grid_.origin.x);
        const std::int64_t top = corner.w * reach(grid_.origin.y);
        signs = {signs[0] & (side + corner.x), signs[1] & (side - corner.x), signs[2] & (top + corner.y),
                 signs[3] & (top - corner.y)};
    }
    return (signs[0] | signs[1] | signs[2] | signs[3]) < 0;
}

unsigned ViewVolume::planes_crossed(const ClipPolygon& polygon) const {
    std::array<std::int64_t, plane_count> signs{};
    for (const ClipVertex& corner : polygon.corners()) {
        const auto distances = plane_distances(corner);
#pragma GCC unroll 6
        for (std::size_t plane = 0; plane < plane_count; ++plane) signs[plane] |= distances[plane];
    }
    unsigned planes = 0;
#pragma GCC unroll 6
    for (std::size_t plane = 0; plane < plane_count; ++plane) planes |= unsigned{signs[plane] < 0} << plane;
    return planes;
}

void ViewVolume::cut(ClipPolygon& polygon, unsigned planes) const {
    ClipPolygon spare;
    ClipPolygon* whole = &polygon;
    ClipPolygon* rest = &spare;
    while (const unsigned crossed = planes & planes_crossed(*whole)) {
        // Each plane has one turn, in order.
        const auto plane = static_cast<std::size_t>(std::countr_zero(crossed));
        planes &= all_planes << (plane + 1);

        rest->clear();
        const ClipVertex* from = &whole->corners().back();
        std::int64_t before = plane_distances(*from)[plane];
        for (const ClipVertex& to : whole->corners()) {
            const std::int64_t after = plane_distances(to)[plane];
            if (before >= 0 && after < 0) rest->add(crossing(*from, before, to, after));
            if (before < 0 && after >= 0) rest->add(crossing(to, after, *from, before));
            if (after >= 0) rest->add(to);
            from = &to;
            before = after;
        }
        std::swap(whole, rest);
    }
    if (whole == &polygon) return;
    polygon.clear();
    for (const ClipVertex& corner : whole->corners()) polygon.add(corner);
}

ClipVertex ViewVolume::to_flat_clip(const ScreenVertex& v) {
    return {std::int64_t{v.at.x} << focal_bits, std::int64_t{v.at.y} << focal_bits, v.depth, 1, v.colour, nullptr};
}

ScreenVertex ViewVolume::from_flat_clip(const ClipVertex& v) {
    const auto snap = [](std::int64_t offset) { return static_cast<int>(shift_rounding(offset, focal_bits)); };
    return {{snap(v.x), snap(v.y)}, static_cast<std::int32_t>(v.z), v.colour};
}

void ViewVolume::clip(ClipPolygon& polygon) const {
    cut(polygon, all_planes);

    // Rounding may have left a crossing a hair outside an earlier plane.
    for (ClipVertex& corner : polygon.corners()) {
        corner.z = clamp_to_view(corner.z);
        corner.w = viewport_.divisor(corner.z);
        const std::int64_t edge = corner.w * (guard_band << focal_bits);
        corner.x = std::clamp(corner.x, -edge, edge);
        corner.y = std::clamp(corner.y, -edge, edge);
    }
}

}  // namespace farplane::render
