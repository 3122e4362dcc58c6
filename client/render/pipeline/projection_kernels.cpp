#include "client/render/pipeline/projection.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/projection_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/division-inl.hpp"
#include "client/render/pipeline/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Stores a vector of points, and the pixel centre that follows each.
class PointWriter {
public:
    HWY_INLINE PointWriter(const SubpixelGrid& grid, ProjectedVertices& vertices)
        : grid_(grid),
          points_(vertices.points.data()),
          columns_(vertices.columns.data()),
          rows_(vertices.rows.data()) {}

    HWY_INLINE void write(int i, Shorts x, Shorts y) const {
        hn::StoreInterleaved2(x, y, shorts, reinterpret_cast<std::int16_t*>(points_ + i));
        store(next_pixel(x, grid_.origin.x, grid_.size.width), columns_ + i);
        store(next_pixel(y, grid_.origin.y, grid_.size.height), rows_ + i);
    }

private:
    [[nodiscard]] HWY_INLINE Shorts next_pixel(Shorts subpixels, int origin, int side) const {
        const Shorts pixel = hn::ShiftRightSame(subpixels + splat_short((1 << grid_.bits) - 1), grid_.bits);
        return hn::Clamp(pixel, splat_short(-origin), splat_short(side - origin));
    }

    SubpixelGrid grid_;
    std::int32_t* points_;
    std::int16_t* columns_;
    std::int16_t* rows_;
};

// 1 / (1 + t) - 1 = (t^2 - t)(1 + t^2 + t^4), to 14 bits while t is within a quarter.
HWY_INLINE Shorts perspective_gain(Shorts t) {
    const Shorts t2 = times(t, t);
    const Shorts first_terms = t2 - t;
    return first_terms + times(first_terms, t2 + times(t2, t2));
}

HWY_INLINE Shorts change_of(const Interpolant& value, const Vectors& position, Shorts gain) {
    const Shorts flat = dot(position, splat_short(value.gradient));
    return flat + times(flat, gain);
}

HWY_INLINE Shorts coordinate(const Interpolant& value, const Vectors& position, Shorts gain) {
    const Shorts change = change_of(value, position, gain) + splat_short(value.fraction);
    return hn::ShiftRightSame(change, value.shift) + splat_short(value.centre);
}

void project_compact(const PackedMesh& mesh, const CompactProjection& shared, const SubpixelGrid& grid,
                     ProjectedVertices& vertices) {
    const CompactProjection projection = shared;  // A copy, which the stores cannot alias.
    const VectorReader positions(mesh.positions);
    const PointWriter points(grid, vertices);
    std::int32_t* const depths = vertices.depths.data();
    const auto depth = [&](Ints change) HWY_ATTR {
        return hn::ShiftLeftSame(change, -projection.depth.shift) + splat(projection.depth.centre);
    };
    const auto gain_at = [&](int i) HWY_ATTR {
        return perspective_gain(dot(positions.at(i), splat_short(projection.w_change)));
    };

    // The gain takes long to come, so it is started one vector ahead.
    Shorts next_gain = gain_at(0);
    for (int i = 0, count = mesh.strip_length; i < count; i += short_lanes) {
        const Shorts gain = next_gain;
        next_gain = gain_at(i + short_lanes);
        const Vectors position = positions.at(i);
        points.write(i, coordinate(projection.x, position, gain), coordinate(projection.y, position, gain));
        const auto [first, second] = widened(change_of(projection.depth, position, gain));
        store(depth(first), depths + i);
        store(depth(second), depths + i + lanes);
    }
    vertices.has_outcodes = false;
}

// A vector of vertices in a PreciseProjection's clip space.
struct ClipVertices {
    Ints x;
    Ints y;
    Ints z;
    Ints w;
};

HWY_INLINE ClipVertices to_clip(const VectorColumns<std::int32_t>& positions, int i,
                                const PreciseProjection& projection) {
    const Ints x = load(positions.x.data() + i);
    const Ints y = load(positions.y.data() + i);
    const Ints z = load(positions.z.data() + i);
    const auto evaluate = [&](const LinearForm& form) HWY_ATTR {
        const Products change = Products(x, splat(form.gradient.x))
                                    .plus(Products(y, splat(form.gradient.y)))
                                    .plus(Products(z, splat(form.gradient.z)));
        return change.high() + splat(form.centre);
    };
    const Ints ahead = evaluate(projection.z);
    return {evaluate(projection.x), evaluate(projection.y), ahead,
            projection.parallel_w ? splat(*projection.parallel_w) : ahead};
}

HWY_INLINE Ints outcodes_of(const ClipVertices& v, const PreciseProjection& projection) {
    const Ints rounding = splat(8);
    const Ints past_near = v.z - splat(projection.near_plane);
    const Ints short_of_far = splat(projection.far_plane) - hn::Max(v.z, splat(0));

    // Where w is small, 31/32 of it stops short of the guard band by more than the rounding.
    const Ints to_side = v.w - hn::ShiftRight<5>(v.w) - hn::Max(hn::Abs(v.x), hn::Abs(v.y));
    const Mask is_doubtful = hn::Min(hn::Min(past_near, short_of_far), to_side) < rounding;
    if (hn::AllFalse(ints, is_doubtful)) return splat(0);

    const Ints edge = v.w + rounding;
    const auto bit = [](Mask holds, int place) HWY_ATTR { return hn::IfThenElseZero(holds, splat(1 << place)); };
    const Ints ends = bit(past_near < hn::Neg(rounding), 0) | bit(short_of_far < hn::Neg(rounding), 1);
    const Ints sides =
        hn::Or3(bit(v.x > edge, 2), bit(v.y > edge, 3), bit(hn::Neg(v.x) > edge, 4)) | bit(hn::Neg(v.y) > edge, 5);
    return hn::Or3(ends, sides, hn::IfThenElseZero(is_doubtful, splat(maybe_outside)));
}

struct ScreenVertices {
    Ints x;
    Ints y;
    Ints depth;
};

// Where it is outside, anything that keeps the arithmetic in range will do.
HWY_INLINE Ints z_in_view(const ClipVertices& v, const PreciseProjection& projection) {
    return hn::Clamp(v.z, splat(projection.near_plane), splat(projection.far_plane));
}

HWY_INLINE Ints divisor(const ClipVertices& v, const PreciseProjection& projection) {
    return projection.parallel_w ? v.w : z_in_view(v, projection);
}

HWY_INLINE ScreenVertices to_screen(const ClipVertices& v, const Reciprocals& over_w,
                                    const PreciseProjection& projection) {
    const auto coordinate = [&](Ints offset, int axis) HWY_ATTR {
        constexpr int bits = Reciprocals::quotient_bits - 1 - PreciseProjection::screen_bits;
        const Ints subpixels = over_w.of(offset << (over_w.leading_zeros - splat(1)));
        return hn::ShiftRight<bits>(subpixels + splat((axis << (bits - focal_bits)) + (1 << (bits - 1))));
    };

    const Ints scale = splat(projection.depth_scale);
    const Ints nearness =
        projection.parallel_w
            ? times_power_of_two(Products(scale, splat(projection.far_plane) - z_in_view(v, projection)).high(),
                                 splat(std::clamp(projection.depth_exponent + 32, -31, 31)))
            : times_power_of_two(over_w.of(scale),
                                 over_w.leading_zeros + splat(projection.depth_exponent - Reciprocals::quotient_bits));
    return {coordinate(v.x, projection.axis.x), coordinate(v.y, projection.axis.y),
            nearness + splat(projection.depth_base)};
}

void project_precise(const PackedMesh& mesh, const PreciseProjection& shared, const SubpixelGrid& grid,
                     ProjectedVertices& vertices) {
    const PreciseProjection projection = shared;
    const PointWriter points(grid, vertices);
    for (int start = 0; start < mesh.strip_length; start += 2 * short_lanes) {
        std::array<ClipVertices, 4> clipped;
        std::array<Ints, 4> divisors;
        for (std::size_t k = 0; k < clipped.size(); ++k) {
            clipped[k] = to_clip(mesh.fine_positions, start + static_cast<int>(k) * lanes, projection);
            divisors[k] = divisor(clipped[k], projection);
        }
        const std::array over_w = reciprocals_of(divisors);
        for (std::size_t k = 0; k < clipped.size(); k += 2) {
            const int i = start + static_cast<int>(k) * lanes;
            const ScreenVertices first = to_screen(clipped[k], over_w[k], projection);
            const ScreenVertices second = to_screen(clipped[k + 1], over_w[k + 1], projection);
            points.write(i, narrowed(first.x, second.x), narrowed(first.y, second.y));
            store(first.depth, vertices.depths.data() + i);
            store(second.depth, vertices.depths.data() + i + lanes);
            store(narrowed(outcodes_of(clipped[k], projection), outcodes_of(clipped[k + 1], projection)),
                  vertices.outcodes.data() + i);
        }
    }
    vertices.has_outcodes = true;
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(project_compact);
HWY_EXPORT(project_precise);

void project_compact(const PackedMesh& mesh, const CompactProjection& projection, const SubpixelGrid& grid,
                     ProjectedVertices& vertices) {
    HWY_DYNAMIC_DISPATCH(project_compact)(mesh, projection, grid, vertices);
}

void project_precise(const PackedMesh& mesh, const PreciseProjection& projection, const SubpixelGrid& grid,
                     ProjectedVertices& vertices) {
    HWY_DYNAMIC_DISPATCH(project_precise)(mesh, projection, grid, vertices);
}

}  // namespace farplane::render
#endif
