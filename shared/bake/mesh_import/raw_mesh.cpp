#include "shared/bake/mesh_import/raw_mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace {

constexpr double max_quad_warp = 1e-3;  // The sine of the fold between a quad's halves.

// Triangulates a polygon by ear clipping. An ear is a convex corner whose triangle holds no other corner, so cutting it
// off leaves a polygon with one corner fewer.
class EarClipper {
public:
    EarClipper(std::span<const DoubleVec3> points, std::span<const Corner> corners)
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
    std::array<Corner, 3> cut_ear() {
        std::size_t tried = 0;
        while (!crosses_itself_ && !is_ear(next_)) {
            ++next_;
            ++tried;
            crosses_itself_ = tried == size();
        }
        next_ %= size();
        const std::array ear{corner(next_), corner(next_ + 1), corner(next_ + 2)};
        corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>((next_ + 1) % size()));
        return ear;
    }

private:
    [[nodiscard]] const Corner& corner(std::size_t i) const { return corners_[i % size()]; }
    [[nodiscard]] DoubleVec3 at(std::size_t i) const { return points_[corner(i).point]; }
    [[nodiscard]] double turn(DoubleVec3 a, DoubleVec3 b, DoubleVec3 c) const {
        return dot(cross(b - a, c - a), normal_);
    }
    [[nodiscard]] bool is_convex(std::size_t i) const { return turn(at(i), at(i + 1), at(i + 2)) > 0; }

    [[nodiscard]] bool is_ear(std::size_t i) const {
        const DoubleVec3 a = at(i);
        const DoubleVec3 b = at(i + 1);
        const DoubleVec3 c = at(i + 2);
        const auto is_in_triangle = [&](const Corner& other) {
            const DoubleVec3 p = points_[other.point];
            if (p == a || p == b || p == c) return false;
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        return is_convex(i) && std::ranges::none_of(corners_, is_in_triangle);
    }

    std::span<const DoubleVec3> points_;
    std::vector<Corner> corners_;
    DoubleVec3 normal_;
    std::size_t next_ = 0;
    bool crosses_itself_ = false;
};

void expect_at_most(std::size_t limit, std::size_t count, std::string_view things) {
    if (count > limit) throw BadInput(fmt::format("has more than the limit of {} {}", limit, things));
}

}  // namespace

void RawMesh::expect_triangles(std::size_t count) { expect_at_most(max_triangles_in_file, count, "triangles"); }
void RawMesh::expect_points(std::size_t count) { expect_at_most(max_points_in_file, count, "vertices"); }
void RawMesh::expect_corners(std::size_t count) { expect_at_most(max_polygon_corners, count, "corners to a face"); }

std::uint32_t RawMesh::add_point(DoubleVec3 point) {
    if (!std::isfinite(dot(point, point))) throw BadInput("has a vertex that is infinite or not a number");
    expect_points(points_.size() + 1);
    points_.push_back(point);
    return static_cast<std::uint32_t>(points_.size() - 1);
}

MaterialId RawMesh::add_material(Material material) {
    expect_at_most(max_materials, materials_.size(), "materials");
    materials_.push_back(std::move(material));
    return static_cast<MaterialId>(materials_.size() - 1);
}

void RawMesh::add_polygon(std::span<const Corner> corners, MaterialId material) {
    if (corners.size() < 3) return;
    expect_corners(corners.size());
    if (const std::uint32_t last = std::ranges::max(corners, {}, &Corner::point).point; last >= points_.size()) {
        throw BadInput(fmt::format("a face names vertex {}, but there are only {}, from 0", last, points_.size()));
    }
    triangles_ += corners.size() - 2;
    expect_triangles(triangles_);

    if (corners.size() == 3) return add_face(corners, material);
    EarClipper outline(points_, corners);
    if (outline.is_flat_convex_quad()) return add_face(corners, material);
    while (outline.size() >= 3) add_face(outline.cut_ear(), material);
}

void RawMesh::add_face(std::span<const Corner> corners, MaterialId material) {
    const std::optional<FaceColour> colour = colour_of_face((*this)[material], corners);
    if (!colour) return;
    RawFace face{.corner_count = static_cast<std::uint8_t>(corners.size()), .material = material, .colour = *colour};
    std::ranges::transform(corners, face.corners.begin(), &Corner::point);
    faces_.push_back(face);
}

}  // namespace farplane::bake::mesh_import
