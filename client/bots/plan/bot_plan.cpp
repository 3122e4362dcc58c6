#include "client/bots/plan/bot_plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <tuple>
#include <utility>

#include "shared/math/random.hpp"

namespace farplane::bots {
namespace {

// Shares out bots by the Sainte-Lague method: each time, they go to whichever has the fewest for its weight.
class Apportionment {
public:
    explicit Apportionment(std::vector<double> weights) : weights_(std::move(weights)), given_(weights_.size()) {}

    std::size_t give(std::size_t bots) {
        std::size_t emptiest = 0;
        for (std::size_t i = 1; i < weights_.size(); ++i) {
            if (fullness(i) < fullness(emptiest)) emptiest = i;
        }
        given_[emptiest] += bots;
        return emptiest;
    }

private:
    [[nodiscard]] double fullness(std::size_t i) const { return (static_cast<double>(given_[i]) + 0.5) / weights_[i]; }

    std::vector<double> weights_;
    std::vector<std::size_t> given_;
};

std::vector<double> weights_of(const std::vector<Group>& groups) {
    std::vector<double> weights;
    weights.reserve(groups.size());
    for (const Group& group : groups) weights.push_back(group.weight);
    return weights;
}

// Light bots see only what bots of their own generator on their own server do, so each such set is counted alone.
void choose_light_bots(std::vector<BotPlan>& plans, std::size_t generators) {
    std::map<std::tuple<const Group*, std::size_t, std::size_t>, std::size_t> members;
    for (std::size_t number = 0; number < plans.size(); ++number) {
        BotPlan& plan = plans[number];
        plan.is_light = is_light(*plan.group, members[{plan.group, plan.server, number % generators}]++);
    }
}

}  // namespace

std::vector<BotPlan> plan_bots(const std::vector<Group>& groups, std::size_t count, const Spread& spread) {
    Apportionment among_groups(weights_of(groups));
    Apportionment among_servers(spread.room);
    Random random(spread.seed);
    std::vector<BotPlan> plans;
    while (plans.size() < count) {
        const std::size_t wanted = 1 + random.below(static_cast<std::uint32_t>(spread.largest_party));
        const std::size_t size = std::min(wanted, count - plans.size());
        const std::size_t server = among_servers.give(size);
        const std::optional<std::size_t> party = size > 1 ? std::optional(plans.size()) : std::nullopt;
        for (std::size_t member = 0; member < size; ++member)
            plans.push_back({&groups[among_groups.give(1)], server, party});
    }
    choose_light_bots(plans, spread.generators);
    return plans;
}

// Multiples of the golden ratio spread evenly from 0 to 1, however few are taken.
bool is_light(const Group& group, std::size_t place_in_group) {
    return std::fmod(static_cast<double>(place_in_group) * std::numbers::phi, 1.0) > 1 - group.light;
}

}  // namespace farplane::bots
