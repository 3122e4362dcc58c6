#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "shared/sight/sight.hpp"
#include "shared/sight/surroundings.hpp"
#include "shared/system/clock.hpp"

// A light bot decodes nothing of a snapshot but its own ship, and yet has to fight as a full one does. So the bots of
// one generator tell each other where they are, and the full ones add the objectives, turrets and pickups that they
// see.

namespace farplane::bots {

// What the bots have last said of each entity. Any thread may use it.
class Board {
public:
    // The own ship of a Sight, and whatever in it stands still or is an objective.
    void post(const sight::Sight& sight, Time now);

    // Where it was or will be at a tick. Nothing if it is dead, or nobody has spoken of it for a while.
    [[nodiscard]] std::optional<sight::Contact> find(EntityId id, Tick tick, Time now) const;

    // All that `find` would give, as it was posted.
    [[nodiscard]] std::vector<sight::Contact> contacts(Time now) const;

private:
    struct Entry {
        sight::Contact contact;
        Tick tick;
        Time expires;
    };

    void write(EntityId id, const Entry& entry);
    [[nodiscard]] Entry read(EntityId id) const;

    std::vector<Entry> entries_ = std::vector<Entry>(sim::max_entities);  // by EntityId
    mutable std::array<std::mutex, 256> locks_;                           // each for every 256th entry
    std::array<std::atomic<std::size_t>, 2> ends_{0, sim::max_ships};     // of the ships' ids in use, and the others'
};

// Makes the Sights of one thread's light bots from a Board.
class BoardReader {
public:
    explicit BoardReader(const Board& board) : board_(&board) {}

    // `own` with the contacts that its scope asks for. Valid until the next call. The Board has no missiles, so one
    // that has been `chasing` the ship for a while is taken to be just behind it.
    [[nodiscard]] const sight::Sight& complete(const sight::Sight& own, sight::Scope scope, Duration chasing, Time now);

private:
    void refresh_index(Time now);

    const Board* board_;
    sight::SurroundingsIndex index_;
    Time index_expires_ = Time::min();
    std::vector<EntityId> ids_;
    sight::Sight sight_;
};

}  // namespace farplane::bots
