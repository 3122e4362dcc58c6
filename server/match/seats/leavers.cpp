#include "server/match/seats/leavers.hpp"

#include <algorithm>
#include <utility>

namespace farplane::match {

void Leavers::add(const std::optional<net::PublicKey>& key, Leaver leaver) {
    if (!leaver.played_this_round && !leaver.team_locked) return;
    by_key_.emplace(key, std::move(leaver));
    if (by_key_.size() <= limit) return;
    const auto activity = [](const auto& item) {
        const sim::Score& score = item.second.entry.score;
        return score.kills + score.deaths;
    };
    by_key_.erase(std::ranges::min_element(by_key_, {}, activity));
}

std::optional<Leaver> Leavers::take(const net::PublicKey& key) {
    if (auto node = by_key_.extract(key)) return std::move(node.mapped());
    if (const auto node = from_last_round_.extract(key)) {
        return Leaver{.entry = {.team = node.mapped().entry.team}, .team_locked = true};
    }
    return std::nullopt;
}

void Leavers::begin_round() {
    from_last_round_ = std::exchange(by_key_, {});
    std::erase_if(from_last_round_, [](const auto& item) { return !item.second.team_locked; });
}

void Leavers::append_standings(std::vector<Standing>& standings) const {
    standings.reserve(standings.size() + by_key_.size());
    for (const auto& [key, leaver] : by_key_) {
        if (leaver.played_this_round)
            standings.push_back({.entry = leaver.entry, .key = key, .stats = leaver.stats, .left = true});
    }
}

}  // namespace farplane::match
