#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/math/quat.hpp"
#include "shared/mesh/sweep.hpp"
#include "shared/sim/data/content.hpp"
#include "shared/sim/physics/grid.hpp"

namespace farplane::sim {

inline constexpr int asteroid_variants = 12;

// It collides as its sphere.
struct Asteroid {
    Sphere sphere;
    Quat orientation;
    std::uint8_t variant = 0;  // below asteroid_variants
};

struct PlacedStructure {
    const Structure* structure = nullptr;
    Pose pose;
    Sphere bounds;           // in the world
    Box box;                 // likewise
    Team team = Team::none;  // a landmark has none
};

[[nodiscard]] PlacedStructure place_structure(const Content& content, StructureId id, const Pose& pose, Team team);

// All that is solid and never moves. A query may reach 4,000 units outside the world.
class Terrain {
public:
    Terrain() = default;
    Terrain(std::vector<Asteroid> asteroids, std::vector<PlacedStructure> structures);

    [[nodiscard]] std::span<const Asteroid> asteroids() const { return asteroids_; }
    [[nodiscard]] std::span<const PlacedStructure> structures() const { return structures_; }

    // The first thing that a segment meets. Asteroids count as `clearance` larger, and not at all if the segment
    // leads away from their centres.
    [[nodiscard]] std::optional<mesh::Hit> trace(Vec3 from, Vec3 to, Fixed clearance = {}) const;

    // The nearest surface, if one is nearer than `range`.
    [[nodiscard]] std::optional<mesh::Proximity> nearest(Vec3 point, Fixed range) const;

    // Whether a sphere is outside every asteroid and every structure's bounds.
    [[nodiscard]] bool is_open(const Sphere& sphere) const;

private:
    std::vector<Asteroid> asteroids_;
    std::vector<PlacedStructure> structures_;
    Grid asteroid_grid_{10};
};

}  // namespace farplane::sim
