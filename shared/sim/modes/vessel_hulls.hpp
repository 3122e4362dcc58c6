#pragma once

#include <optional>

#include "shared/sim/world.hpp"

// A vessel is solid in its real shape. It is too large for the grid of bodies, so shots and ships meet it here.

namespace farplane::sim {

// Where a segment, at most 8,000 long, first meets a structure that stands in this pose.
[[nodiscard]] std::optional<mesh::Hit> trace_hull(const Content& content, StructureId structure, const Pose& pose,
                                                  Vec3 from, Vec3 to);

struct VesselHit {
    EntityId vessel = EntityId::none;
    Fixed fraction;  // of the segment
};

// The first live vessel that such a segment meets, where they all were `ago`.
[[nodiscard]] std::optional<VesselHit> trace_vessels(const World& world, const Rules& rules, Vec3 from, Vec3 to,
                                                     Ticks ago = {});

// Bounces each ship off a vessel that it has flown into, or that has run into it. The vessel feels nothing.
void collide_with_vessels(World& world, const Rules& rules, const TaskRunner& tasks);

}  // namespace farplane::sim
