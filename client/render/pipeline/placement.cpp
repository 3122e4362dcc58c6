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

}  // namespace

[[gnu::flatten]] void place(const Object& object, const ViewVolume& view, std::vector<Placement>& placements) {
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

ObjectSpace::ObjectSpace(const Placement& placement, const ViewVolume& view) : placement_(placement), view_(view) {
    for (std::size_t i = 0; i < 3; ++i) {
        const WideVec3 axis = widen(placement.object->transform.axis(i));
        const WideVec3 turned = view.viewport().turn_to_camera(shift_down(axis, Fixed::fraction_bits - axis_bits));
        scaled_axes_[i] = scaled(turned, placement.mesh->bounds.radius.raw, axis_bits);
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
        const int shift = std::max(shape_shift_, excess_bits(magnitude(centre()), shape_bits));
        toward = shift_down(WideVec3{} - centre(), shift);
        weight = std::abs(determinant_) >> (shift - shape_shift_);
    }
    const WideVec3 point{wide_dot(toward, cofactors_[0]), wide_dot(toward, cofactors_[1]),
                         wide_dot(toward, cofactors_[2])};
    const int excess = std::max(0, excess_bits(magnitude(point) | weight, lane_bits));
    return {to_lanes(shift_down(point, excess)), static_cast<std::int32_t>(weight >> excess)};
}

LaneMatrix ObjectSpace::position_matrix() const {
    constexpr int bits = 46;
    const std::int64_t inverse = (std::int64_t{1} << bits) / placement_.radius;
    const auto row = [&](std::size_t i) { return to_shorts(scaled(scaled_axes_[i], inverse, bits - fraction_bits)); };
    return {row(0), row(1), row(2)};
}

LaneMatrix ObjectSpace::normal_matrix() const {
    const int excess =
        excess_bits(magnitude(cofactors_[0]) | magnitude(cofactors_[1]) | magnitude(cofactors_[2]), lane_bits - 1);
    const auto row = [&](std::size_t i) { return to_lanes(shift_down(cofactors_[i], excess)); };
    return {row(0), row(1), row(2)};
}

}  // namespace farplane::render
