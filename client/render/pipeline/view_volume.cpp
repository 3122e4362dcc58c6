#include "client/render/pipeline/view_volume.hpp"

namespace farplane::render {
namespace {

constexpr std::int32_t farthest_plane = 1 << 17;

// Always from the inside end, so that the direction of an edge does not matter.
ClipVertex crossing(const ClipVertex& inside, std::int64_t above, const ClipVertex& outside, std::int64_t below) {
    constexpr int bits = 48;
    const auto t = static_cast<std::int64_t>((Int128{above} << bits) / (above - below));
    const auto between = [t](std::int64_t from, std::int64_t to) { return from + product(to - from, t, bits); };
    return {between(inside.x, outside.x), between(inside.y, outside.y), between(inside.z, outside.z),
            between(inside.w, outside.w), static_cast<std::int32_t>(between(inside.level, outside.level))};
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
    const auto side = [this](Vec3 inward, int pixels, std::int64_t focal) {
        const std::int64_t half = std::int64_t{pixels + 2} * Fixed::one_raw / 2;
        if (viewport_.parallel()) return Boundary{inward, -half * viewport_.divisor(0) / focal};
        return Boundary{unit(scaled(widen(inward), focal, Fixed::fraction_bits) + WideVec3{0, 0, half}), 0};
    };
    frustum_ = {Boundary{z_axis, near_},
                side(x_axis, size.width, viewport_.focal_x_raw()),
                side(-x_axis, size.width, viewport_.focal_x_raw()),
                side(y_axis, size.height, viewport_.focal_y_raw()),
                side(-y_axis, size.height, viewport_.focal_y_raw()),
                Boundary{-z_axis, -far_}};
}

bool ViewVolume::may_see(WideVec3 centre, std::int64_t radius) const {
    std::int64_t signs = 0;
    for (const Boundary& plane : frustum_) {
        signs |= (wide_dot(widen(plane.inward), centre) >> Fixed::fraction_bits) - plane.distance + radius;
    }
    return signs >= 0;
}

void ViewVolume::clip(ClipPolygon& polygon) const {
    const auto planes_crossed = [&] {
        unsigned planes = 0;
        for (const ClipVertex& corner : polygon.corners()) planes |= outcode(corner);
        return planes;
    };
    unsigned crossed = planes_crossed();
    if (crossed == 0) return;
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (((crossed >> plane) & 1) == 0) continue;
        const auto height = [&](const ClipVertex& corner) { return plane_distances(corner)[plane]; };
        const ClipPolygon whole = polygon;
        polygon.clear();
        const ClipVertex* from = &whole.corners().back();
        for (const ClipVertex& to : whole.corners()) {
            const std::int64_t before = height(*from);
            const std::int64_t after = height(to);
            if (before >= 0 && after < 0) polygon.add(crossing(*from, before, to, after));
            if (before < 0 && after >= 0) polygon.add(crossing(to, after, *from, before));
            if (after >= 0) polygon.add(to);
            from = &to;
        }
        crossed = planes_crossed();
    }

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
