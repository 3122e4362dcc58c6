#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// To a point, by cruise drive while it is farther than `cruise_beyond`.
[[nodiscard]] Course course_to(const PilotState& state, const Situation& at, Vec3 point, Fixed cruise_beyond,
                               bool urgent);

// Remembers the vessels in this Sight, to steer around until the next thought.
void note_vessels(PilotState& state, const Situation& at);

// Bends a course around the terrain and those vessels. It looks ahead a few times a second, and remembers in between.
void avoid_terrain(PilotState& state, const Situation& at, Course& course);

// The direction nearest to `wanted` of a few tried, along which the way is clear.
[[nodiscard]] Vec3 open_direction(PilotState& state, const Situation& at, Vec3 wanted, Fixed reach);

// The stick, the thrusters and the drives.
[[nodiscard]] sim::Input controls_for(const PilotState& state, const Situation& at, const Course& course);

}  // namespace farplane::pilot
