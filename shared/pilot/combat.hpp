#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// How to hit a target from here.
struct FiringSolution {
    const sight::Contact& target;
    Fixed radius;
    Fixed range;
    bool second_gun = false;
    Vec3 aim;  // length 1, with the pilot's own error in it
};

[[nodiscard]] FiringSolution solve_firing(PilotState& state, const Situation& at, const sight::Contact& target);

[[nodiscard]] bool is_outgunned(const Situation& at, const sight::Contact& enemy);

// May begin a manoeuvre, to break off before it rams the target.
[[nodiscard]] Course attack_course(PilotState& state, const Situation& at, const FiringSolution& solution);

// From a Sight of its surroundings. Where friendly fire is on, it holds fire while one of them is in the way.
void note_team_mates(PilotState& state, const Situation& at);

void use_weapons(PilotState& state, const Situation& at, const FiringSolution& solution, sim::Input& input);

// Flares, or failing those a hard break.
void defeat_missile(PilotState& state, const Situation& at, sim::Input& input);

// Turns away from a point at about a right angle, wherever there is room.
void break_away(PilotState& state, const Situation& at, Vec3 from, Ticks time, bool boost);

}  // namespace farplane::pilot
