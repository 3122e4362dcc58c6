#pragma once

#include "shared/sim/world.hpp"

// In a pause the ticks go on, so that the clients' clocks never notice it, but nothing moves or expires. When play is
// to resume, every moment that the world remembers is moved later by the length of the pause.
namespace farplane::sim {

// From `resume_round` until play goes on. It is longer than any client predicts, so each does so on the same tick.
inline constexpr Ticks resume_countdown = std::chrono::seconds(3);

// Does nothing outside play. It may interrupt a countdown.
void pause_round(World& world);

// Starts the countdown, unless it is running or there is no pause.
void resume_round(World& world);

// For the end of each step in a pause.
void end_pause_if_due(World& world);

// A ship, as it was at a moment of the round's clock.
struct SavedShip {
    Ship ship;
    Tick clock;
};

[[nodiscard]] SavedShip save_ship(const World& world, ShipId id);

// Gives a ship that has just been added the place, speed, health and ammunition that it had. Its locks are lost, and
// so are a beacon and its shots if play has gone on meanwhile.
void restore_ship(World& world, ShipId id, const SavedShip& saved);

}  // namespace farplane::sim
