#include "client/bots/capacity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "client/bots/disconnects.hpp"

namespace farplane::bots {
namespace {

constexpr std::size_t first_trial = 16;
constexpr std::size_t steps_in_whole = 20;

}  // namespace

std::vector<Threshold> default_capacity_thresholds() {
    return {parse_threshold("server_tick_ms.p99<16.6"), parse_threshold("snapshot_gap_ms.p99<120"),
            parse_threshold("dropped==0")};
}

CapacitySearch::CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host)
    : most_(most), thresholds_(std::move(thresholds)), own_host_(std::move(own_host)) {}

std::optional<std::size_t> CapacitySearch::next() const {
    const std::size_t held = result_.players;
    if (!least_failed_)
        return held < most_ ? std::optional(std::min(std::max(2 * held, first_trial), most_)) : std::nullopt;
    if (*least_failed_ <= held + std::max<std::size_t>(held / steps_in_whole, 1)) return std::nullopt;
    return (held + *least_failed_) / 2;
}

std::string CapacitySearch::judge(const Trial& trial) {
    const auto stop_at = [&](std::size_t players, Limit limit, const std::string& why) {
        least_failed_ = players;
        result_.limit = limit;
        return result_.why = fmt::format("with {} bots, {}", trial.asked, why);
    };
    const auto hold = [&](std::size_t players) {
        result_.players = players;
        result_.at_capacity = trial.held;
    };

    if (trial.held.overloaded) {
        return stop_at(trial.asked, Limit::generator,
                       "the generator fell behind: give it more cores, or a machine of its own");
    }
    if (const std::string broken = broken_threshold(trial.held); !broken.empty()) {
        return stop_at(std::clamp(trial.playing, result_.players + 1, trial.asked), Limit::overload, broken);
    }
    if (trial.playing >= trial.asked) {
        hold(trial.asked);
        return {};
    }
    const auto by_setting =
        std::ranges::find_if(trial.refusals, [](const auto& one) { return is_configured_limit(one.first); });
    if (by_setting != trial.refusals.end()) {
        hold(trial.playing);
        return stop_at(trial.playing + 1, Limit::configured, explain(*by_setting, own_host_));
    }
    return stop_at(trial.asked, Limit::overload, fmt::format("only {} stayed in", trial.playing));
}

std::string CapacitySearch::broken_threshold(const Period& period) const {
    for (const Threshold& threshold : thresholds_) {
        if (!threshold.holds(period))
            return fmt::format("{} broke: {}", threshold.text, text_of(threshold.metric.name, period));
    }
    return {};
}

}  // namespace farplane::bots
