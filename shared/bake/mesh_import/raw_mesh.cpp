#include "shared/bake/mesh_import/raw_mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

constexpr std::size_t max_points = 6'000'000;
constexpr std::size_t max_polygon_corners = 4096;
constexpr double max_quad_warp = 1e-3;  // The sine of the fold between a quad's halves.

// Triangulates a polygon by ear clipping. An ear is a convex corner whose triangle holds no other corner, so cutting it
// off leaves a polygon with one corner fewer.
class EarClipper {
public:
    EarClipper(std::span<const DoubleVec3> points, std::span<const std::uint32_t> corners)
        : points_(points), corners_(corners.begin(), corners.end()) {
        for (std::size_t i = 1; i + 1 < size(); ++i) normal_ = normal_ + cross(at(i) - at(0), at(i + 1) - at(0));
    }

    [[nodiscard]] std::size_t size() const { return corners_.size(); }

    [[nodiscard]] bool is_flat_convex_quad() const {
        if (size() != 4 || !is_convex(0) || !is_convex(1) || !is_convex(2) || !is_convex(3)) return false;
        const DoubleVec3 first = cross(at(1) - at(0), at(2) - at(0));
        const DoubleVec3 second = cross(at(2) - at(0), at(3) - at(0));
        const DoubleVec3 fold = cross(first, second);
        return dot(fold, fold) <= max_quad_warp * max_quad_warp * dot(first, first) * dot(second, second);
    }

    // A polygon that crosses itself may have no ear. Then any corner will do.
    std::array<std::uint32_t, 4> cut_ear() {
        std::size_t tried = 0;
        while (!crosses_itself_ && !is_ear(next_)) {
            ++next_;
            ++tried;
            crosses_itself_ = tried == size();
        }
        next_ %= size();
        const std::array<std::uint32_t, 4> ear{corner(next_), corner(next_ + 1), corner(next_ + 2)};
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>((next_ + 1) % size()));
        return ear;
    }

private:
    [[nodiscard]] std::uint32_t corner(std::size_t i) const { return corners_[i % size()]; }
    [[nodiscard]] DoubleVec3 at(std::size_t i) const { return points_[corner(i)]; }
    [[nodiscard]] double turn(DoubleVec3 a, DoubleVec3 b, DoubleVec3 c) const {
        return dot(cross(b - a, c - a), normal_);
    }
    [[nodiscard]] bool is_convex(std::size_t i) const { return turn(at(i), at(i + 1), at(i + 2)) > 0; }

    [[nodiscard]] bool is_ear(std::size_t i) const {
        const DoubleVec3 a = at(i);
        const DoubleVec3 b = at(i + 1);
        const DoubleVec3 c = at(i + 2);
        const auto is_in_triangle = [&](std::uint32_t index) {
            const DoubleVec3 p = points_[index];
            if (p == a || p == b || p == c) return false;
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        return is_convex(i) && std::ranges::none_of(corners_, is_in_triangle);
    }

    std::span<const DoubleVec3> points_;
    std::vector<std::uint32_t> corners_;
    DoubleVec3 normal_;
    std::size_t next_ = 0;
    bool crosses_itself_ = false;
};

}  // namespace

void RawMesh::expect_triangles(std::size_t count) const {
    if (count > max_triangles_) {
        throw BadInput(fmt::format("has more than the limit of {} triangles: simplify it", max_triangles_));
    }
}

void RawMesh::add_point(DoubleVec3 point) {
    if (!std::isfinite(dot(point, point))) throw BadInput("has a vertex that is infinite or not a number");
    if (points_.size() == max_points) {
        throw BadInput(fmt::format("has more than the limit of {} vertices: simplify it", max_points));
    }
    points_.push_back(point);
}

void RawMesh::add_polygon(std::span<const std::uint32_t> corners, Material material) {
    if (corners.size() < 3) return;
    if (corners.size() > max_polygon_corners) {
        throw BadInput(fmt::format("has a face of {} corners; the limit is {}", corners.size(), max_polygon_corners));
    }
    if (const std::uint32_t last = std::ranges::max(corners); last >= points_.size()) {
        throw BadInput(fmt::format("a face names vertex {}, but there are only {}, from 0", last, points_.size()));
    }
    triangles_ += corners.size() - 2;
    expect_triangles(triangles_);

    const auto add = [&](std::array<std::uint32_t, 4> indices, std::uint8_t count) {
        faces_.push_back({indices, count, material.ramp, material.finish});
    };
    if (corners.size() == 3) return add({corners[0], corners[1], corners[2]}, 3);
    EarClipper outline(points_, corners);
    if (outline.is_flat_convex_quad()) return add({corners[0], corners[1], corners[2], corners[3]}, 4);
    while (outline.size() >= 3) add(outline.cut_ear(), 3);
}

}  // namespace farplane::bake::mesh_import
