#pragma once

#include "client/render/camera.hpp"

namespace farplane::view {

// The direction through each pixel of a perspective view, along the axes of some basis. It is linear in the pixel's
// place, and so not of length 1.
class Rays {
public:
    static constexpr int fraction_bits = 28;

    explicit Rays(const render::Viewport& viewport, const Basis& axes = {}) {
        constexpr int extra_bits = fraction_bits - Fixed::fraction_bits;
        const auto scaled = [&axes](Vec3 direction, std::int64_t divisor_raw) {
            const auto along = [&](Vec3 axis) { return dot_raw(direction, axis) * (1 << extra_bits) / divisor_raw; };
            return WideVec3{along(axes.right), along(axes.up), along(axes.forward)};
        };
        const Basis& camera = viewport.camera().basis;
        per_column_ = scaled(camera.right, viewport.focal_x_raw());
        per_row_ = scaled(-camera.up, viewport.focal_y_raw());
        corner_ = scaled(camera.forward, Fixed::one_raw);
        corner_ = through(-viewport.size().width / 2, -viewport.size().height / 2);
    }

    [[nodiscard]] WideVec3 per_column() const { return per_column_; }

    [[nodiscard]] WideVec3 through(int x, int y) const {
        return {corner_.x + per_column_.x * x + per_row_.x * y, corner_.y + per_column_.y * x + per_row_.y * y,
                corner_.z + per_column_.z * x + per_row_.z * y};
    }

private:
    WideVec3 corner_;
    WideVec3 per_column_;
    WideVec3 per_row_;
};

}  // namespace farplane::view
