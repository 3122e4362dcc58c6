#include "client/render/pipeline/projection.hpp"

namespace farplane::render {
namespace {

// The most that a value can differ from the centre's, as no position is longer than 1.
std::int64_t largest_change(WideVec3 gradient) {
    return std::abs(gradient.x) + std::abs(gradient.y) + std::abs(gradient.z);
}

// The gradient and the centre have `bits` fractional bits, of which the result keeps as many as fit, up to `most_kept`.
[[gnu::always_inline]] inline Interpolant interpolant(WideVec3 gradient, std::int64_t centre, int bits, int most_kept) {
    // w at the centre / w may be up to 4/3, and the fraction needs a little room too.
    const std::int64_t change = largest_change(gradient);
    const int dropped = std::max(bits - most_kept, excess_bits(change + (change >> 2) + (change >> 3), fraction_bits));
    centre += std::int64_t{1} << (bits - 1);
    return {.gradient = to_lanes(shift_rounding(gradient, dropped)),
            .fraction = static_cast<std::int32_t>((centre & ((1 << bits) - 1)) >> dropped),
            .shift = bits - dropped,
            .centre = static_cast<std::int32_t>(centre >> bits)};
}

// How a coordinate of clip space changes along each of the mesh's axes.
WideVec3 clip_gradient(const ObjectSpace& space, const ViewVolume& view, std::int64_t ClipVertex::* coordinate) {
    const auto& [x, y, z] = space.scaled_axes();
    return {view.to_clip(x).*coordinate, view.to_clip(y).*coordinate, view.to_clip(z).*coordinate};
}

}  // namespace

// x / w = x0 / w0 + (dx / w0 - (x0 / w0) * (dw / w0)) * (w0 / w), and likewise y and depth: one divide serves all.
[[gnu::flatten]] std::optional<CompactProjection> CompactProjection::of(const ObjectSpace& space,
                                                                        const ViewVolume& view) {
    const std::int64_t z = space.centre().z;
    const bool parallel = view.viewport().parallel();
    const bool w_varies_too_much = !parallel && 4 * space.radius() > z;
    if (w_varies_too_much || !view.between_near_and_far(z, space.radius())) return std::nullopt;

    constexpr int ratio_bits = 30;
    constexpr int bits = focal_bits + 4;
    const ClipVertex centre = view.to_clip(space.centre());
    const Reciprocal over_w(centre.w);
    const auto over_centre = [&](std::int64_t ClipVertex::* coordinate, int result_bits) {
        const WideVec3 change = clip_gradient(space, view, coordinate);
        return WideVec3{over_w.of(change.x, result_bits), over_w.of(change.y, result_bits),
                        over_w.of(change.z, result_bits)};
    };
    const WideVec3 z_change = over_centre(&ClipVertex::z, ratio_bits);
    const WideVec3 w_change = parallel ? WideVec3{} : z_change;

    const auto screen = [&](std::int64_t ClipVertex::* coordinate, int axis) -> std::optional<Interpolant> {
        constexpr int max_change = 1 << 13;  // in subpixels, which leaves a bit for their fraction
        constexpr int most_kept = 8;
        const std::int64_t offset = over_w.of(centre.*coordinate, bits - focal_bits);
        const std::int64_t subpixels_out = std::abs(offset) >> bits;
        if (subpixels_out > guard_band) return std::nullopt;
        const WideVec3 gradient = over_centre(coordinate, bits - focal_bits) - scaled(w_change, offset, ratio_bits);
        const std::int64_t room = (guard_band - subpixels_out) * 3 / 4;  // w0 / w may be up to 4/3
        if ((largest_change(gradient) >> bits) >= std::min<std::int64_t>(max_change, room)) return std::nullopt;
        return interpolant(gradient, offset + (axis << (bits - focal_bits)), bits, most_kept);
    };
    const auto x = screen(&ClipVertex::x, view.axis().x);
    const auto y = screen(&ClipVertex::y, view.axis().y);

    const std::int32_t centre_depth = view.depth_at(z, over_w);
    const std::int64_t slope = -view.depth_slope(centre_depth);
    const auto deepening = [&](std::int64_t change) { return product(change, slope, ratio_bits - 1); };
    const WideVec3 depth_gradient{deepening(z_change.x), deepening(z_change.y), deepening(z_change.z)};
    constexpr int max_depth_change = 1 << 28;
    if (!x || !y || largest_change(depth_gradient) / 2 >= max_depth_change) return std::nullopt;
    return CompactProjection{to_lanes(shift_rounding(w_change, ratio_bits - fraction_bits)), *x, *y,
                             interpolant(depth_gradient, std::int64_t{centre_depth} * 2, 1, 0)};
}

PreciseProjection PreciseProjection::of(const ObjectSpace& space, const ViewVolume& view) {
    constexpr int filled_bits = 30;
    constexpr int to_screen_units = focal_bits + screen_bits;
    const ClipVertex centre = view.to_clip(space.centre());
    const auto reach = [&](std::int64_t ClipVertex::* coordinate) {
        return std::abs(centre.*coordinate) + largest_change(clip_gradient(space, view, coordinate));
    };
    const auto form = [&](std::int64_t ClipVertex::* coordinate, int shift) {
        return LinearForm{to_lanes(shift_down(clip_gradient(space, view, coordinate), shift + fine_bits - 32)),
                          static_cast<std::int32_t>(shift_down(centre.*coordinate, shift))};
    };

    const bool parallel = view.viewport().parallel();
    const std::int64_t reach_across = (reach(&ClipVertex::x) | reach(&ClipVertex::y)) >> to_screen_units;
    const std::int64_t reach_ahead = reach(&ClipVertex::z) | view.near_plane();
    const int w_shift = excess_bits(reach_across | (parallel ? centre.w : reach_ahead), filled_bits);
    const int z_shift = parallel ? excess_bits(reach_ahead, filled_bits) : w_shift;
    const auto plane = [&](std::int64_t z) {
        constexpr std::int64_t beyond_the_mesh = (1 << filled_bits) + (1 << (filled_bits - 1));
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(shift_down(z, z_shift), 1, beyond_the_mesh));
    };
    PreciseProjection projection{.x = form(&ClipVertex::x, w_shift + to_screen_units),
                                 .y = form(&ClipVertex::y, w_shift + to_screen_units),
                                 .z = form(&ClipVertex::z, z_shift),
                                 .near_plane = plane(view.near_plane()),
                                 .far_plane = plane(view.far_plane()),
                                 .axis = view.axis(),
                                 .depth_base = depth_margin};

    const auto set_depth_scale = [&](std::int64_t scale, int exponent) {
        const int excess = excess_bits(scale, 31);
        projection.depth_scale = static_cast<std::int32_t>(shift_down(scale, excess));
        projection.depth_exponent = exponent + excess;
    };
    if (parallel) {
        constexpr int bits = 31;
        const std::int64_t farthest = view.clamp_to_view(shift_down(projection.far_plane, -z_shift));
        projection.parallel_w = static_cast<std::int32_t>(std::max<std::int64_t>(1, shift_down(centre.w, w_shift)));
        projection.depth_base = view.depth_at(farthest, Reciprocal(centre.w));
        set_depth_scale((std::int64_t{depth_range} << bits) / (view.far_plane() - view.near_plane()), z_shift - bits);
    } else {
        set_depth_scale(view.near_plane() * depth_range, -z_shift);
    }
    return projection;
}

}  // namespace farplane::render
