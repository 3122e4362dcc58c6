#include "shared/sim/physics/terrain.hpp"

#include <algorithm>
#include <utility>

namespace farplane::sim {
namespace {

// A longer trace is done in halves, which keeps its box small and a structure's own coordinates in range.
constexpr Fixed longest_trace = 4000_fx;

void keep_first(std::optional<mesh::Hit>& first, mesh::Hit hit) {
    if (!first || hit.fraction < first->fraction) first = hit;
}

}  // namespace

Terrain::Terrain(std::vector<Asteroid> asteroids, std::vector<PlacedStructure> structures)
    : asteroids_(std::move(asteroids)), structures_(std::move(structures)) {
    std::vector<GridBox> boxes;
    boxes.reserve(asteroids_.size());
    for (std::uint16_t i = 0; const Asteroid& asteroid : asteroids_) boxes.emplace_back(box_of(asteroid.sphere), i++);
    asteroid_grid_.build(boxes);
}

std::optional<mesh::Hit> Terrain::trace(Vec3 from, Vec3 to, Fixed clearance) const {
    if (!within(from / 2, to / 2, longest_trace / 2)) {
        const Vec3 middle = lerp(from, to, 0.5_fx);
        if (const auto hit = trace(from, middle, clearance)) return mesh::Hit{hit->fraction / 2, hit->normal};
        if (const auto hit = trace(middle, to, clearance)) return mesh::Hit{0.5_fx + hit->fraction / 2, hit->normal};
        return std::nullopt;
    }

    const Vec3 move = to - from;
    const Box reach = grown(spanning(from, to), clearance);
    std::optional<mesh::Hit> first;
    asteroid_grid_.for_each(reach, [&](std::uint16_t index) {
        const Sphere& rock = asteroids_[index].sphere;
        const Vec3 start = from - rock.centre;
        if (dot_raw(start, move) >= 0) return;
        if (const auto fraction = mesh::sweep_sphere(start, move, rock.radius + clearance)) {
            keep_first(first, {*fraction, unit(start + move * *fraction)});
        }
    });
    for (const PlacedStructure& placed : structures_) {
        if (!overlap(reach, placed.box) || !mesh::sweep_sphere(from - placed.bounds.centre, move, placed.bounds.radius))
            continue;
        if (const auto hit = placed.structure->solid.trace(to_local(from, placed.pose), to_local(to, placed.pose))) {
            keep_first(first, {hit->fraction, rotate(hit->normal, placed.pose.orientation)});
        }
    }
    return first;
}

std::optional<mesh::Proximity> Terrain::nearest(Vec3 point, Fixed range) const {
    const Box reach = box_of({point, range});
    std::optional<mesh::Proximity> found;
    asteroid_grid_.for_each(reach, [&](std::uint16_t index) {
        const Sphere& rock = asteroids_[index].sphere;
        if (!within(point, rock.centre, rock.radius + range)) return;
        const Fixed gap = distance(point, rock.centre) - rock.radius;
        if (gap >= range) return;
        range = gap;
        found = mesh::Proximity{gap, point == rock.centre ? y_axis : unit(point - rock.centre)};
    });
    for (const PlacedStructure& placed : structures_) {
        if (range <= 0_fx || !overlap(reach, placed.box)) continue;
        if (!within(point, placed.bounds.centre, placed.bounds.radius + range)) continue;
        if (const auto face = placed.structure->solid.nearest(to_local(point, placed.pose), range)) {
            range = face->distance;
            found = mesh::Proximity{face->distance, rotate(face->away, placed.pose.orientation)};
        }
    }
    return found;
}

bool Terrain::is_open(const Sphere& sphere) const {
    bool open = std::ranges::none_of(structures_, [&](const PlacedStructure& placed) {
        return overlap(box_of(sphere), placed.box) && overlap(sphere, placed.bounds);
    });
    asteroid_grid_.for_each(box_of(sphere), [&](std::uint16_t i) { open &= !overlap(sphere, asteroids_[i].sphere); });
    return open;
}

PlacedStructure place_structure(const Content& content, StructureId id, const Pose& pose, Team team) {
    const mesh::Mesh& mesh = content[content[id].shape].close;
    const Sphere bounds{to_world(mesh.bounds().centre, pose), mesh.bounds().radius + 1_fx};
    Box box = Box::at(bounds.centre);
    for (const Vec3 vertex : mesh.vertices()) box = merged(box, Box::at(to_world(vertex, pose)));
    return {&content[id], pose, bounds, grown(box, 1_fx), team};
}

}  // namespace farplane::sim
