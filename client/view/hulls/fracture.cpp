#include "client/view/hulls/fracture.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

#include "client/view/hulls/outline.hpp"
#include "client/view/style.hpp"
#include "shared/math/box.hpp"

namespace farplane::view {
namespace {

constexpr struct FractureStyle {
    Interval place{0.38_fx, 0.62_fx};  // of a cut, along the piece
    Fixed tilt = 0.35_fx;
    Fixed raggedness = 70_fx;  // how far along its edge a corner of the cut strays
    Fixed rim = 0.1_fx;        // of the way to the middle of the opening
    Fixed depth = 0.2_fx;      // of the hollow, in the opening's radii
    mesh::Face rim_look{.ramp = mesh::Ramp::fire, .finish = mesh::Finish::glow};
    std::array<mesh::Face, 3> hollow_looks{{{.ramp = mesh::Ramp::rust, .tone = 6},
                                            {.ramp = mesh::Ramp::steel, .tone = 5},
                                            {.ramp = mesh::Ramp::grey, .tone = 3}}};
} fracture_style;

// Where a cut crosses one face. The face's part above the cut has an edge from `from` to `to`.
struct CutEdge {
    Vec3 from;
    Vec3 to;
};

// It depends only on the edge, so the faces on either side of that agree.
Vec3 ragged_crossing(Vec3 above, Vec3 below, const Plane& cut) {
    const Fixed height = height_above(cut, above);
    const Fixed share = height / (height - height_above(cut, below));
    const Fixed room = std::min(std::min(share, 1_fx - share), fracture_style.raggedness / distance(above, below));
    const WideVec3 sum = widen(above) + widen(below);
    Random random(static_cast<std::uint64_t>(sum.x + 3 * sum.y + 7 * sum.z));
    return lerp(above, below, share + random.between(-room, room) * 0.9_fx);
}

std::optional<CutEdge> cut_face(const Outline& outline, const mesh::Face& look, const Plane& cut, Fragment& upper,
                                Fragment& lower) {
    Outline above;
    Outline below;
    std::optional<CutEdge> edge;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec3 corner = outline[i];
        const Vec3 next = outline[(i + 1) % outline.size()];
        const bool is_above = height_above(cut, corner) >= 0_fx;
        (is_above ? above : below).push_back(corner);
        if (is_above == (height_above(cut, next) >= 0_fx)) continue;

        const Vec3 crossing = is_above ? ragged_crossing(corner, next, cut) : ragged_crossing(next, corner, cut);
        above.push_back(crossing);
        below.push_back(crossing);
        if (!edge) edge.emplace();
        (is_above ? edge->from : edge->to) = crossing;
    }
    add_outline(upper.mesh, above, look);
    add_outline(lower.mesh, below, look);
    return edge;
}

// Groups the edges that touch, by union-find. Each group runs around one opening.
std::vector<std::vector<CutEdge>> openings_of(const std::vector<CutEdge>& edges) {
    std::vector<std::size_t> parents(edges.size());
    std::iota(parents.begin(), parents.end(), std::size_t{0});
    const auto root_of = [&parents](std::size_t edge) {
        while (parents[edge] != edge) edge = parents[edge] = parents[parents[edge]];
        return edge;
    };
    std::map<std::tuple<Fixed, Fixed, Fixed>, std::size_t> first_edge_at;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        for (const Vec3 end : {edges[i].from, edges[i].to}) {
            const std::size_t other = root_of(first_edge_at.try_emplace({end.x, end.y, end.z}, i).first->second);
            parents[root_of(i)] = other;
        }
    }
    std::vector<std::vector<CutEdge>> openings(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) openings[root_of(i)].push_back(edges[i]);
    std::erase_if(openings, [](const std::vector<CutEdge>& opening) { return opening.empty(); });
    return openings;
}

// The edges are as the piece's own faces have them.
void close_opening(const std::vector<CutEdge>& edges, Vec3 outward, Fragment& piece) {
    const FractureStyle& style = fracture_style;
    std::vector<Vec3> corners(edges.size());
    std::ranges::transform(edges, corners.begin(), &CutEdge::from);
    const Vec3 middle = middle_of(corners);
    Fixed radius;
    for (const Vec3 corner : corners) radius += distance(corner, middle) / static_cast<int>(corners.size());
    piece.breaches.push_back({middle, outward, radius});

    const Vec3 bottom = middle - outward * (radius * style.depth);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto [from, to] = edges[i];
        const Vec3 inner_from = lerp(from, bottom, style.rim);
        const Vec3 inner_to = lerp(to, bottom, style.rim);
        add_outline(piece.mesh, {to, from, inner_from, inner_to}, style.rim_look);
        add_outline(piece.mesh, {inner_to, inner_from, bottom}, style.hollow_looks.at(i % style.hollow_looks.size()));
    }
}

std::array<Fragment, 2> cut_in_two(const Fragment& whole, const Plane& cut) {
    Fragment upper{.cuts = whole.cuts};
    Fragment lower{.cuts = whole.cuts};
    upper.cuts.push_back(cut);
    lower.cuts.push_back({-cut.normal, -cut.distance});
    for (const Breach& breach : whole.breaches) {
        (height_above(cut, breach.position) >= 0_fx ? upper : lower).breaches.push_back(breach);
    }
    std::vector<CutEdge> edges;
    for (const mesh::Face& face : whole.mesh.faces) {
        if (const auto edge = cut_face(outline_of(whole.mesh, face), face, cut, upper, lower)) edges.push_back(*edge);
    }
    for (std::vector<CutEdge>& opening : openings_of(edges)) {
        close_opening(opening, -cut.normal, upper);
        for (CutEdge& edge : opening) std::swap(edge.from, edge.to);
        close_opening(opening, cut.normal, lower);
    }
    return {std::move(upper), std::move(lower)};
}

// The line through the middle of a piece's box, along its longest side.
struct LongAxis {
    Vec3 from;
    Vec3 to;
};

LongAxis long_axis_of(const mesh::MeshData& mesh) {
    Box box = Box::at(mesh.vertices.front());
    for (const Vec3 vertex : mesh.vertices) box = merged(box, Box::at(vertex));
    const Vec3 half = (box.high - box.low) / 2;
    const Vec3 reach = std::ranges::max({x_axis * half.x, y_axis * half.y, z_axis * half.z}, {}, length_squared_raw);
    return {box.low + half - reach, box.low + half + reach};
}

}  // namespace

bool Fragment::holds(Vec3 point) const {
    return std::ranges::all_of(cuts, [point](const Plane& cut) { return height_above(cut, point) >= 0_fx; });
}

std::vector<Fragment> fracture(const mesh::MeshData& hull, std::size_t pieces) {
    if (hull.faces.empty()) return {};
    std::vector<Fragment> fragments{{.mesh = hull}};
    Random random(hull.faces.size());
    for (std::size_t cuts = 1; cuts < pieces; ++cuts) {
        const auto longest = std::ranges::max_element(fragments, {}, [](const Fragment& fragment) {
            const LongAxis axis = long_axis_of(fragment.mesh);
            return length_squared_raw(axis.to - axis.from);
        });
        const LongAxis axis = long_axis_of(longest->mesh);
        const Vec3 normal = unit(unit(axis.to - axis.from) + random.in_cube(fracture_style.tilt));
        const Vec3 place = lerp(axis.from, axis.to, fracture_style.place.pick(random));
        std::array<Fragment, 2> halves = cut_in_two(*longest, Plane::through(place, normal));
        if (halves[0].mesh.faces.empty() || halves[1].mesh.faces.empty()) continue;
        *longest = std::move(halves[0]);
        fragments.push_back(std::move(halves[1]));
    }
    for (Fragment& fragment : fragments) std::ranges::stable_sort(fragment.breaches, std::greater(), &Breach::radius);
    return fragments;
}

}  // namespace farplane::view
