#pragma once

#include <optional>
#include <vector>

#include "client/bots/plan/scenario.hpp"

namespace farplane::bots {

// What one bot is, and where it plays. Bots are numbered in the order in which they join.
struct BotPlan {
    const Group* group = nullptr;
    std::size_t server = 0;
    std::optional<std::size_t> party;  // the number of its first bot; nothing for one that plays alone
    bool is_light = false;
};

// How the bots are shared out.
struct Spread {
    std::vector<double> room{1};    // for each server, against the others
    std::size_t largest_party = 1;  // each size up to this is as likely
    std::size_t generators = 1;     // which take turns at the bots' numbers
    std::uint64_t seed = 0;
};

// The mix of groups and the servers' shares hold at every point of a ramp. A party goes to one server together.
[[nodiscard]] std::vector<BotPlan> plan_bots(const std::vector<Group>& groups, std::size_t count,
                                             const Spread& spread = {});

// Whether a group's first, second or later bot is a light one. The first never is, since light bots learn of objectives
// from full ones. The rest follow no period, which could put all the light ones on one team.
[[nodiscard]] bool is_light(const Group& group, std::size_t place_in_group);

}  // namespace farplane::bots
