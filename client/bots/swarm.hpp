#pragma once

#include <memory>
#include <vector>

#include "client/bots/squad.hpp"

namespace farplane::bots {

// Squads on threads of their own, and on the wall clock. A call rethrows whatever stopped one of them.
class Swarm {
public:
    // Starts with nobody connected. The target and the groups must outlive it.
    Swarm(const Target& target, const std::vector<Group>& groups, std::size_t most_bots, std::size_t threads);
    ~Swarm();

    void begin_stage(const LoadStage& stage, Time start);

    // What has been measured since the last call. With `is_last`, that includes the waits that are still going on.
    [[nodiscard]] Tally take_tally(bool is_last);
    [[nodiscard]] Headcount headcount();

    // Waits, for two seconds at most, while the bots give up their seats.
    void leave();

private:
    class SquadThread;

    std::vector<std::unique_ptr<SquadThread>> threads_;
    std::size_t count_ = 0;
};

}  // namespace farplane::bots
