#include "client/bots/report/capacity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/bots/measure/disconnects.hpp"

namespace farplane::bots {
namespace {

constexpr std::size_t first_trial = 16;
constexpr std::size_t precision_percent = 5;

}  // namespace

CapacitySearch::CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host)
    : most_(most), thresholds_(std::move(thresholds)), own_host_(std::move(own_host)) {}

std::optional<std::size_t> CapacitySearch::next() const {
    const std::size_t held = result_.players;
    if (!least_failed_) {
        if (held >= most_) return std::nullopt;
        const std::size_t doubled = std::max(2 * held, first_trial);
        return std::min(doubled, most_);
    }
    const std::size_t precision = std::max<std::size_t>(held * precision_percent / 100, 1);
    if (*least_failed_ <= held + precision) return std::nullopt;
    return (held + *least_failed_) / 2;
}

std::optional<std::string> CapacitySearch::judge(const Trial& trial) {
    if (trial.held.overloaded) {
        return reject(trial, trial.asked, Limit::generator,
                      "the generator fell behind: give it more cores, or a machine of its own");
    }
    if (const std::optional<std::string> overload = overload_in(trial)) {
        // If only some of the bots got in, their number was already too many.
        const std::size_t too_many = std::clamp(trial.playing, result_.players + 1, trial.asked);
        return reject(trial, trial.outage ? trial.asked : too_many, Limit::overload, *overload);
    }
    if (trial.playing >= trial.asked) {
        accept(trial.asked, trial.held);
        return std::nullopt;
    }
    for (const auto& refusal : trial.refusals) {
        if (!is_configured_limit(refusal.first)) continue;
        accept(trial.playing, trial.held);
        return reject(trial, trial.playing + 1, Limit::configured, explain(refusal, own_host_));
    }
    return reject(trial, trial.asked, Limit::overload, fmt::format("only {} stayed in", trial.playing));
}

void CapacitySearch::accept(std::size_t players, const Period& held) {
    result_.players = players;
    result_.at_capacity = held;
}

std::string CapacitySearch::reject(const Trial& trial, std::size_t players, Limit limit, std::string_view why) {
    least_failed_ = players;
    result_.limit = limit;
    result_.why = fmt::format("with {} {}, {}", trial.asked, trial.asked == 1 ? "bot" : "bots", why);
    return result_.why;
}

std::optional<std::string> CapacitySearch::overload_in(const Trial& trial) const {
    if (trial.outage) return trial.outage;
    for (const Threshold& threshold : thresholds_) {
        if (!threshold.holds(trial.held)) return threshold.breach_text(trial.held);
    }
    return std::nullopt;
}

}  // namespace farplane::bots
