#pragma once

#include <span>
#include <vector>

#include "client/audio/mixer.hpp"
#include "client/ui/match/current_match.hpp"

// What the player does with their wing, by the call key or from the menu, and what they hear of it.

namespace farplane::ui {

// The objectives that a leader can send the wing to now, by ascending id.
[[nodiscard]] std::vector<const sim::Objective*> possible_orders(const sight::Sight& sight);

// Queues a call about what is under the crosshair, the target or the own ship, as its kind needs. A leader who marks an
// objective orders the wing there, and by marking it again hands the wing back to the commander. False if there is
// nothing to call about.
bool make_call(CurrentMatch& match, sim::CallKind kind);

// Goes through the wing mates to respawn beside, and then none.
void cycle_spawn_mate(CurrentMatch& match, int direction);

// The calls that the player has not muted. It sounds each as it is heard.
class CallListener {
public:
    void update(const CurrentMatch& match, bool hears_others, audio::Mixer& mixer);

    [[nodiscard]] std::span<const sim::Call> calls() const { return heard_; }

private:
    std::vector<sim::Call> heard_;
};

}  // namespace farplane::ui
