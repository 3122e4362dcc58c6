#include "client/render/pipeline/placement.hpp"

#include <limits>

namespace farplane::render {
namespace {

constexpr std::int64_t largest_radius = std::int64_t{32000} << Fixed::fraction_bits;

struct ScaleBound {
    std::int64_t most;  // No length grows by more than this.
    bool is_uniform;
};

// Gershgorin's bound on the largest eigenvalue of M times its transpose. It is exact for a uniform scale.
ScaleBound scale_bound_of(const Matrix& transform) {
    const auto overlap = [&](std::size_t i, std::size_t j) {
        return static_cast<std::uint64_t>(
            std::abs(wide_dot(shift_down(widen(transform.axis(i)), 1), widen(transform.axis(j)))));
    };
    const std::array squares{overlap(0, 0), overlap(1, 1), overlap(2, 2)};
    const std::uint64_t skew = overlap(0, 1) / 2 + overlap(1, 2) / 2 + overlap(2, 0) / 2;
    const auto [least, most] = std::ranges::minmax(squares);
    constexpr int tolerance_bits = 9;
    const bool is_uniform = most - least + skew <= (most >> tolerance_bits);

    // Most objects are not scaled, and need no square root.
    constexpr std::uint64_t unscaled = std::uint64_t{1} << 31;
    constexpr std::uint64_t slack = unscaled >> 12;
    const std::uint64_t bound = most + 2 * skew;
    constexpr std::int64_t one_with_slack = Fixed::one_raw + (Fixed::one_raw >> 13);
    if (bound >= unscaled - slack && bound <= unscaled + slack) return {one_with_slack, is_uniform};

    // The products were halved, so that their sum fits.
    const std::uint64_t squared = std::min(bound, std::numeric_limits<std::uint64_t>::max() / 2) * 2;
    return {std::int64_t{square_root(squared)} + 1, is_uniform};
}

// The gradient and the centre have `bits` fractional bits. Nothing if the value may change by `max_change` or more.
std::optional<Interpolant> interpolant(WideVec3 gradient, std::int64_t centre, int bits, std::int64_t max_change) {
    const std::int64_t change = std::abs(gradient.x) + std::abs(gradient.y) + std::abs(gradient.z);
    if ((change >> bits) >= max_change) return std::nullopt;
    const int dropped = std::max(1, excess_bits(change, lane_bits + 1));
    const int shift = lane_bits + bits - dropped;
    centre += std::int64_t{1} << (bits - 1);
    const std::int64_t fraction = shift_down(centre & ((1 << bits) - 1), bits - shift);
    return Interpolant{to_lanes(shift_rounding(gradient, dropped)), static_cast<std::int32_t>(fraction), shift,
                       static_cast<std::int32_t>(centre >> bits)};
}

}  // namespace

void place(const Object& object, const ViewVolume& view, std::vector<Placement>& placements) {
    const ScaleBound scale = scale_bound_of(object.transform);
    const auto placed = [&](const Sphere& bounds) {
        const WideVec3 from_eye = widen(object.transform.origin()) - widen(view.viewport().camera().position);
        const WideVec3 centre = from_eye + transform_offset(widen(bounds.centre), object.transform);
        return Placement{.object = &object,
                         .centre = view.viewport().turn_to_camera(centre),
                         .radius = ((bounds.radius.raw * scale.most) >> Fixed::fraction_bits) + 1,
                         .is_uniform = scale.is_uniform};
    };
    const Placement whole = placed(object.model->bounds());
    if (whole.radius > largest_radius || !view.may_see(whole.centre, whole.radius)) return;

    const auto add = [&](const PackedMesh& mesh, Fixed opacity) {
        Placement& placement =
            placements.emplace_back(mesh.bounds == object.model->bounds() ? whole : placed(mesh.bounds));
        placement.mesh = &mesh;
        placement.opacity = opacity;
    };
    const std::int64_t subpixels = view.subpixels_across(whole.radius, view.clamp_to_view(whole.centre.z));
    const Fixed pixels{saturate(std::int64_t{saturate(subpixels)} << (Fixed::fraction_bits - view.grid().bits))};
    const Model::Meshes meshes = object.model->meshes_for(pixels * object.detail);
    add(*meshes.solid, object.opacity);
    if (meshes.fading) add(*meshes.fading, object.opacity * meshes.opacity);
}

ObjectSpace::ObjectSpace(const Placement& placement, const ViewVolume& view)
    : placement_(placement), view_(view), centre_(placement.centre) {
    for (std::size_t i = 0; i < 3; ++i) {
        const WideVec3 axis = widen(placement.object->transform.axis(i));
        axes_[i] = view.viewport().turn_to_camera(shift_down(axis, Fixed::fraction_bits - axis_bits));
        scaled_axes_[i] = scaled(axes_[i], placement.mesh->bounds.radius.raw, axis_bits);
    }
    shape_shift_ = excess_bits(placement.radius, shape_bits);
    const WideVec3 x = shift_down(scaled_axes_[0], shape_shift_);
    const WideVec3 y = shift_down(scaled_axes_[1], shape_shift_);
    const WideVec3 z = shift_down(scaled_axes_[2], shape_shift_);
    cofactors_ = {wide_cross(y, z), wide_cross(z, x), wide_cross(x, y)};
    determinant_ = wide_dot(x, cofactors_[0]);
    if (mirrored()) {
        for (WideVec3& row : cofactors_) row = WideVec3{} - row;
    }
}

// Cramer's rule, with the division left to the weight.
LocalEye ObjectSpace::eye() const {
    WideVec3 toward{0, 0, -1};
    std::int64_t weight = 0;
    if (!view_.viewport().parallel()) {
        const int shift = std::max(shape_shift_, excess_bits(magnitude(centre_), shape_bits));
        toward = shift_down(WideVec3{} - centre_, shift);
        weight = std::abs(determinant_) >> (shift - shape_shift_);
    }
    const WideVec3 point{wide_dot(toward, cofactors_[0]), wide_dot(toward, cofactors_[1]),
                         wide_dot(toward, cofactors_[2])};
    const int excess = std::max(0, excess_bits(magnitude(point) | weight, lane_bits));
    return {to_lanes(shift_down(point, excess)), static_cast<std::int32_t>(weight >> excess)};
}

// x / w = x0 / w0 + (dx / w0 - (x0 / w0) * (dw / w0)) * (w0 / w), and likewise y and depth: one divide serves all.
std::optional<CompactProjection> ObjectSpace::compact_projection() const {
    const std::int64_t z = centre_.z;
    const bool parallel = view_.viewport().parallel();
    const bool w_varies_too_much = !parallel && 4 * placement_.radius > z;
    if (w_varies_too_much || !view_.between_near_and_far(z, placement_.radius)) return std::nullopt;

    constexpr int ratio_bits = 30;
    constexpr int bits = focal_bits + 4;
    const ClipVertex centre = view_.to_clip(centre_);
    const Reciprocal over_w(centre.w);
    const auto gradient = [this](auto&& along) {
        return WideVec3{along(scaled_axes_[0]), along(scaled_axes_[1]), along(scaled_axes_[2])};
    };
    const WideVec3 z_change = gradient([&](WideVec3 reach) { return over_w.of(reach.z, ratio_bits); });
    const WideVec3 w_change = parallel ? WideVec3{} : z_change;

    const auto screen = [&](std::int64_t ClipVertex::* coordinate, int axis) -> std::optional<Interpolant> {
        constexpr int max_change = 1 << 14;
        const std::int64_t offset = over_w.of(centre.*coordinate, bits - focal_bits);
        const std::int64_t subpixels_out = std::abs(offset) >> bits;
        if (subpixels_out > guard_band) return std::nullopt;
        const WideVec3 own =
            gradient([&](WideVec3 r) { return over_w.of(view_.to_clip(r).*coordinate, bits - focal_bits); });
        const std::int64_t room = (guard_band - subpixels_out) * 3 / 4;  // w0 / w may be up to 4/3
        return interpolant(own - scaled(w_change, offset, ratio_bits), offset + (axis << (bits - focal_bits)), bits,
                           std::min<std::int64_t>(max_change, room));
    };
    const auto x = screen(&ClipVertex::x, view_.axis().x);
    const auto y = screen(&ClipVertex::y, view_.axis().y);

    const std::int32_t centre_depth = view_.depth_at(z, over_w);
    const std::int64_t slope = -view_.depth_slope(centre_depth);
    const auto deepening = [&](std::int64_t change) { return product(change, slope, ratio_bits - 1); };
    constexpr int max_depth_change = 1 << 28;
    const auto depth = interpolant({deepening(z_change.x), deepening(z_change.y), deepening(z_change.z)},
                                   std::int64_t{centre_depth} * 2, 1, max_depth_change);
    if (!x || !y || !depth) return std::nullopt;
    return CompactProjection{to_lanes(shift_rounding(w_change, ratio_bits - lane_bits - 2)), *x, *y, *depth};
}

LaneMatrix ObjectSpace::position_matrix() const {
    constexpr int bits = 46;
    const std::int64_t inverse = (std::int64_t{1} << bits) / placement_.radius;
    const auto row = [&](std::size_t i) { return to_lanes(scaled(scaled_axes_[i], inverse, bits - lane_bits)); };
    return {row(0), row(1), row(2)};
}

LaneMatrix ObjectSpace::normal_matrix() const {
    const int excess =
        excess_bits(magnitude(cofactors_[0]) | magnitude(cofactors_[1]) | magnitude(cofactors_[2]), lane_bits - 1);
    const auto row = [&](std::size_t i) { return to_lanes(shift_down(cofactors_[i], excess)); };
    return {row(0), row(1), row(2)};
}

}  // namespace farplane::render
