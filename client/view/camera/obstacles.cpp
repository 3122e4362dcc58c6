#include "client/view/camera/obstacles.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "shared/sim/physics/flight.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

constexpr struct ClearanceStyle {
    Fixed gap = 8_fx;             // from the surface, which is well beyond the near plane
    Fixed past_a_face = 0.05_fx;  // where a ray goes on from, so that it does not meet the same face again
    int most_moves = 4;           // leaving one rock may lead into the next
    Fixed longest_trace = 4000_fx;
} clearance_style;

// They are a little off the axes, so as not to run along the faces of a hull that is built square.
constexpr std::array<Vec3, 3> probe_directions{
    {{0.999_fx, 0.037_fx, 0.023_fx}, {0.029_fx, 0.999_fx, 0.033_fx}, {0.031_fx, 0.027_fx, 0.999_fx}}};

// Every place where a segment enters a face from the front, in order.
std::vector<Vec3> entries_along(const mesh::TriangleBvh& solid, Vec3 from, Vec3 to) {
    const Vec3 direction = unit(to - from);
    std::vector<Vec3> entries;
    while (dot(to - from, direction) > 0_fx) {
        const std::optional<mesh::Hit> hit = solid.trace(from, to);
        if (!hit) break;
        entries.push_back(lerp(from, to, hit->fraction));
        from = entries.back() + direction * (clearance_style.past_a_face + distance(from, to) * Fixed::from_raw(2));
    }
    return entries;
}

// A structure's mesh, in its own space. It is made of closed parts, which may overlap.
struct Hull {
    const mesh::TriangleBvh& solid;
    Fixed diameter;

    // On the way in from outside, more parts have been entered than left. A face that is left on the way in is one
    // that is entered on the way out. A part with an open side can mislead one ray, so three must agree.
    [[nodiscard]] bool holds(Vec3 point) const {
        return std::ranges::all_of(probe_directions, [&](Vec3 direction) {
            const Vec3 outside = point + direction * diameter;
            return entries_along(solid, outside, point).size() > entries_along(solid, point, outside).size();
        });
    }

    // The nearest way out along one of the probes.
    [[nodiscard]] Vec3 exit_from(Vec3 point) const {
        Vec3 nearest = point + probe_directions.front() * diameter;
        for (const Vec3 probe : probe_directions) {
            for (const Vec3 direction : {probe, -probe}) {
                for (const Vec3 face : entries_along(solid, point + direction * diameter, point)) {
                    const Vec3 exit = face + direction * clearance_style.gap;
                    const bool is_nearer = length_squared_raw(exit - point) < length_squared_raw(nearest - point);
                    if (is_nearer && !holds(exit)) nearest = exit;
                }
            }
        }
        return nearest;
    }
};

// Nothing if the point is not inside it.
std::optional<Vec3> exit_from_structure(const sim::PlacedStructure& placed, Vec3 point) {
    if (!within(point, placed.bounds.centre, placed.bounds.radius)) return std::nullopt;
    const Hull hull{placed.structure->solid, placed.bounds.radius * 2};
    const Vec3 local = to_local(point, placed.pose);
    return hull.holds(local) ? std::optional(to_world(hull.exit_from(local), placed.pose)) : std::nullopt;
}

// A long segment is traced in halves, which keeps the structure's own coordinates in range.
std::optional<Fixed> trace_structure(const sim::PlacedStructure& placed, Vec3 from, Vec3 to) {
    const Sphere& bounds = placed.bounds;
    const Fixed length = distance(from, to);
    if (length > clearance_style.longest_trace) {
        const Vec3 middle = lerp(from, to, 0.5_fx);
        if (const std::optional<Fixed> share = trace_structure(placed, from, middle)) return *share / 2;
        const std::optional<Fixed> share = trace_structure(placed, middle, to);
        return share ? std::optional(0.5_fx + *share / 2) : std::nullopt;
    }
    if (!within(from, bounds.centre, bounds.radius + length)) return std::nullopt;
    const auto hit = placed.structure->solid.trace(to_local(from, placed.pose), to_local(to, placed.pose));
    return hit ? std::optional(hit->fraction) : std::nullopt;
}

}  // namespace

Obstacles::Obstacles(const sight::Sight& sight) : terrain_(sight.rules->terrain) {
    const sim::Content& content = *sight.rules->content;
    for (const sight::Contact& contact : sight.contacts) {
        if (contact.kind != sim::ContactKind::vessel) continue;
        const sim::Structure& structure = content[sim::StructureId{contact.type}];
        const Sphere& bounds = content[structure.shape].close.bounds();
        vessels_.push_back({&structure, contact.pose, {to_world(bounds.centre, contact.pose), bounds.radius}});
    }
}

std::optional<Fixed> Obstacles::trace(Vec3 from, Vec3 to, Fixed rock_clearance) const {
    std::optional<Fixed> first;
    if (const std::optional<mesh::Hit> hit = terrain_.trace(from, to, rock_clearance)) first = hit->fraction;
    for (const sim::PlacedStructure& vessel : vessels_) {
        const std::optional<Fixed> share = trace_structure(vessel, from, to);
        if (share && (!first || *share < *first)) first = share;
    }
    return first;
}

std::optional<Vec3> Obstacles::exit_from(Vec3 point) const {
    const std::optional<mesh::Proximity> rock = terrain_.nearest(point, clearance_style.gap / 2);
    if (rock && rock->distance < 0_fx) return point + rock->away * (clearance_style.gap - rock->distance);
    for (const std::span<const sim::PlacedStructure> structures : {terrain_.structures(), std::span(vessels_)}) {
        for (const sim::PlacedStructure& placed : structures) {
            if (const std::optional<Vec3> exit = exit_from_structure(placed, point)) return exit;
        }
    }
    return std::nullopt;
}

Vec3 Obstacles::outside(Vec3 point) const {
    for (int move = 0; move < clearance_style.most_moves; ++move) {
        const std::optional<Vec3> exit = exit_from(point);
        if (!exit) break;
        point = clamped(*exit, sim::world_box);
    }
    return point;
}

}  // namespace farplane::view
