#include "shared/sim/physics/point_set.hpp"

namespace farplane::sim {
namespace {

std::int16_t coarse(Fixed coordinate) { return static_cast<std::int16_t>(coordinate.floor() / PointSet::step); }

}  // namespace

void PointSet::clear() {
    for (auto& axis : axes_) axis.clear();
}

void PointSet::add(Vec3 point) {
    axes_[0].push_back(coarse(point.x));
    axes_[1].push_back(coarse(point.y));
    axes_[2].push_back(coarse(point.z));
}

Vec3 PointSet::operator[](std::size_t index) const {
    const auto fine = [&](std::size_t axis) { return Fixed::from_int(axes_[axis][index] * step); };
    return {fine(0), fine(1), fine(2)};
}

std::span<const std::int32_t> PointSet::squared_distances(Vec3 from) {
    const auto square = [](std::int16_t a, std::int16_t b) {
        const auto difference = static_cast<std::int16_t>(a - b);
        return std::int32_t{difference} * difference;
    };
    const std::int16_t x = coarse(from.x);
    const std::int16_t y = coarse(from.y);
    const std::int16_t z = coarse(from.z);
    distances_.resize(size());
    for (std::size_t i = 0; i < distances_.size(); ++i) {
        distances_[i] = square(axes_[0][i], x) + square(axes_[1][i], y) + square(axes_[2][i], z);
    }
    return distances_;
}

}  // namespace farplane::sim
