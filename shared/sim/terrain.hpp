#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shared/math/quat.hpp"
#include "shared/mesh/sweep.hpp"
#include "shared/sim/content.hpp"
#include "shared/sim/grid.hpp"

namespace farplane {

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
    Team team = Team::none;  // a landmark has none
};

// All that is solid and never moves. Queries lie within 4,000 units of the world's cube.
class Terrain {
public:
    Terrain() = default;
    Terrain(std::vector<Asteroid> asteroids, std::vector<PlacedStructure> structures);

    [[nodiscard]] std::span<const Asteroid> asteroids() const { return asteroids_; }
    [[nodiscard]] std::span<const PlacedStructure> structures() const { return structures_; }

    // The first thing that a segment meets. Asteroids count as `clearance` larger. The cost grows with the segment's
    // box, so it is meant for a few thousand units at most.
    [[nodiscard]] std::optional<Hit> trace(Vec3 from, Vec3 to, Fixed clearance = {}) const;

    // The nearest surface, if one is nearer than `range`.
    [[nodiscard]] std::optional<Proximity> nearest(Vec3 point, Fixed range) const;

    // Whether a sphere is outside every asteroid and every structure's bounds.
    [[nodiscard]] bool is_open(const Sphere& sphere) const;

private:
    std::vector<Asteroid> asteroids_;
    std::vector<PlacedStructure> structures_;
    Grid<10> asteroid_grid_;
};

}  // namespace farplane
