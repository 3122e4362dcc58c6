#include "shared/mesh/triangle_bvh.hpp"

#include <cstdlib>
#include <span>

namespace farplane::mesh {
namespace {

using Triangle = TriangleBvh::Triangle;

constexpr std::uint32_t triangles_in_a_leaf = 4;

Int128 exact_dot(WideVec3 a, Vec3 b) { return Int128{a.x} * b.x.raw + Int128{a.y} * b.y.raw + Int128{a.z} * b.z.raw; }

Box box_of(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return merged(spanning(a, b), Box::at(c));
}

Fixed Vec3::* longest_axis(const Box& box) {
    const Vec3 size = box.high - box.low;
    if (size.x >= size.y && size.x >= size.z) return &Vec3::x;
    return size.y >= size.z ? &Vec3::y : &Vec3::z;
}

// False only if the endless line surely misses the box: seen along one of the axes, it passes to one side.
bool line_may_cross(Vec3 from, Vec3 move, const Box& box) {
    const Vec3 half = (box.high - box.low) / 2;
    constexpr Vec3 rounding_margin{1_fx, 1_fx, 1_fx};
    const WideVec3 reach = widen(half + rounding_margin);
    const WideVec3 side = cross_raw(move, box.low + half - from);
    const WideVec3 run = widen({abs(move.x), abs(move.y), abs(move.z)});
    return std::abs(side.x) <= run.y * reach.z + run.z * reach.y &&
           std::abs(side.y) <= run.z * reach.x + run.x * reach.z &&
           std::abs(side.z) <= run.x * reach.y + run.y * reach.x;
}

// The fraction of the move at which it enters the triangle's front. The line is inside the triangle if it passes on the
// inner side of all three edges, which the signs of three exact triple products tell.
std::optional<Fixed> entry_fraction(const Triangle& triangle, Vec3 from, Vec3 move) {
    const Vec3 a = triangle.corners[0] - from;
    const Vec3 b = triangle.corners[1] - from;
    const Vec3 c = triangle.corners[2] - from;
    if (exact_dot(cross_raw(a, b), move) > 0 || exact_dot(cross_raw(b, c), move) > 0 ||
        exact_dot(cross_raw(c, a), move) > 0) {
        return std::nullopt;
    }
    const WideVec3 normal = cross_raw(b - a, c - a);
    const Int128 height = -exact_dot(normal, a);
    const Int128 descent = -exact_dot(normal, move);
    if (height < 0 || descent <= 0 || height > descent) return std::nullopt;
    return Fixed::from_raw(static_cast<std::int64_t>(height * Fixed::one_raw / descent));
}

// The vector to `point` from the nearest point of an edge that starts at the origin.
Vec3 offset_from_edge(Vec3 point, Vec3 edge) {
    const Fixed along =
        Fixed::ratio(dot_raw(point, edge) >> Fixed::fraction_bits, dot_raw(edge, edge) >> Fixed::fraction_bits);
    return point - edge * std::clamp(along, 0_fx, 1_fx);
}

// The vector to `point` from the triangle's nearest point, which is on an edge unless `point` is over the face.
Vec3 offset_from(const Triangle& triangle, Vec3 point, Fixed height) {
    std::optional<Vec3> shortest;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
        const Vec3 relative = point - triangle.corners[i];
        if (exact_dot(cross_raw(edge, relative), triangle.normal) >= 0) continue;
        const Vec3 offset = offset_from_edge(relative, edge);
        if (!shortest || length_squared_raw(offset) < length_squared_raw(*shortest)) shortest = offset;
    }
    return shortest.value_or(triangle.normal * height);
}

}  // namespace

TriangleBvh::TriangleBvh(const MeshData& mesh) {
    for (std::uint32_t index = 0; index < mesh.faces.size(); ++index) {
        const Face& face = mesh.faces[index];
        const auto corner = [&](std::size_t i) { return mesh.vertices[face.corners[i]]; };
        for (std::size_t last = 2; last < face.corner_count; ++last) {
            const Vec3 normal = unit(cross_raw(corner(last - 1) - corner(0), corner(last) - corner(0)));
            if (normal != Vec3{}) triangles_.push_back({{corner(0), corner(last - 1), corner(last)}, normal, index});
        }
    }
    if (!triangles_.empty()) build(0, static_cast<std::uint32_t>(triangles_.size()));
}

void TriangleBvh::build(std::uint32_t first, std::uint32_t count) {
    const std::span<Triangle> triangles = std::span(triangles_).subspan(first, count);
    Box box = box_of(triangles.front());
    for (const Triangle& triangle : triangles) box = merged(box, box_of(triangle));

    const std::size_t node = nodes_.size();
    const bool leaf = count <= triangles_in_a_leaf;
    nodes_.push_back({.box = box, .first = first, .count = leaf ? count : 0});
    if (!leaf) {
        // Halve the triangles along the box's longest axis.
        const auto thrice_the_centre = [axis = longest_axis(box)](const Triangle& triangle) {
            return triangle.corners[0].*axis + triangle.corners[1].*axis + triangle.corners[2].*axis;
        };
        // Stable, so that ties between faces fall the same way with every standard library.
        std::ranges::stable_sort(triangles, {}, thrice_the_centre);
        build(first, count / 2);
        build(first + count / 2, count - count / 2);
    }
    nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

void TriangleBvh::walk(const auto& enters, const auto& visit) const {
    for (std::size_t next = 0; next < nodes_.size();) {
        const Node& node = nodes_[next];
        if (!enters(node.box)) {
            next = node.after;
            continue;
        }
        for (const Triangle& triangle : std::span(triangles_).subspan(node.first, node.count)) visit(triangle);
        ++next;
    }
}

std::optional<Hit> TriangleBvh::trace(Vec3 from, Vec3 to) const {
    const Box reach = spanning(from, to);
    const Vec3 move = to - from;
    std::optional<Hit> first;
    walk([&](const Box& box) { return overlap(box, reach) && line_may_cross(from, move, box); },
         [&](const Triangle& triangle) {
             const std::optional<Fixed> fraction = entry_fraction(triangle, from, move);
             if (fraction && (!first || *fraction < first->fraction)) first = Hit{*fraction, triangle.normal};
         });
    return first;
}

TriangleBvh::Nearest TriangleBvh::find_nearest(Vec3 point, Fixed range) const {
    std::uint64_t best = squared_raw(range);
    Nearest found;
    walk([&](const Box& box) { return length_squared_raw(point - clamped(point, box)) < best; },
         [&](const Triangle& triangle) {
             const Fixed height = dot(triangle.normal, point - triangle.corners[0]);
             if (squared_raw(height) >= best) return;
             const Vec3 offset = offset_from(triangle, point, height);
             if (length_squared_raw(offset) >= best) return;
             best = length_squared_raw(offset);
             found = {&triangle, offset};
         });
    return found;
}

std::optional<Proximity> TriangleBvh::nearest(Vec3 point, Fixed range) const {
    const auto [triangle, offset] = find_nearest(point, range);
    if (triangle == nullptr) return std::nullopt;
    const Vec3 away = offset == Vec3{} ? triangle->normal : offset;
    return Proximity{Fixed::from_raw(square_root(length_squared_raw(offset))), unit(away)};
}

std::optional<std::uint32_t> TriangleBvh::nearest_face(Vec3 point, Fixed range) const {
    const Triangle* triangle = find_nearest(point, range).triangle;
    return triangle == nullptr ? std::nullopt : std::optional(triangle->face);
}

}  // namespace farplane::mesh
