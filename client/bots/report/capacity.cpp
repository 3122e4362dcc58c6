#include "client/bots/report/capacity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/bots/measure/disconnects.hpp"

namespace farplane::bots {
namespace {

constexpr std::size_t first_trial = 16;
constexpr std::size_t precision_percent = 5;

// On a machine whose speed keeps changing, the verdicts might never settle.
constexpr int most_long_trials = 8;

}  // namespace

CapacitySearch::CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host,
                               SimulatedTrouble simulated)
    : most_(most), thresholds_(std::move(thresholds)), own_host_(std::move(own_host)), simulated_(simulated) {}

std::optional<std::size_t> CapacitySearch::next_new_load() const {
    const std::size_t held = highest_held();
    if (failed_.empty()) {
        if (held >= most_) return std::nullopt;
        const std::size_t doubled = std::max(2 * held, first_trial);
        return std::min(doubled, most_);
    }
    const std::size_t least_failed = failed_.begin()->first;
    const std::size_t precision = std::max<std::size_t>(held * precision_percent / 100, 1);
    if (least_failed <= held + precision) return std::nullopt;
    return (held + least_failed) / 2;
}

std::optional<std::size_t> CapacitySearch::next() const {
    if (const std::optional<std::size_t> load = next_new_load()) return load;
    if (held_.empty() || failed_.empty() || long_trials_ >= most_long_trials) return std::nullopt;
    const auto& [least_failed, failure] = *failed_.begin();
    if (failure.limit == Limit::configured) return std::nullopt;

    // The higher goes first: if it holds after all, the lower needs no trial.
    if (!failure.is_verified) return least_failed;
    if (!held_.rbegin()->second.is_verified) return highest_held();
    return std::nullopt;
}

std::optional<std::string> CapacitySearch::judge(const Trial& trial) {
    const bool is_long = is_verifying();
    if (is_long) ++long_trials_;
    const auto failed = [&](Limit limit, std::string why) { return Failed{limit, std::move(why), {}, is_long}; };

    if (trial.held.overloaded) {
        return reject(
            trial.asked, trial,
            failed(Limit::generator, "the generator fell behind: give it more cores, or a machine of its own"));
    }
    if (const std::optional<std::string> overload = overload_in(trial)) {
        // If only some of the bots got in, their number was already too many.
        const std::size_t too_many = std::min(std::max(trial.playing, highest_held() + 1), trial.asked);
        return reject(trial.outage ? trial.asked : too_many, trial, failed(Limit::overload, *overload));
    }
    if (trial.playing >= trial.asked) {
        accept(trial.asked, {trial.held, is_long});
        return std::nullopt;
    }
    for (const auto& refusal : trial.refusals) {
        if (!is_configured_limit(refusal.first)) continue;
        accept(trial.playing, {trial.held, is_long});
        return reject(trial.playing + 1, trial, failed(Limit::configured, explain(refusal, own_host_)));
    }
    return reject(trial.asked, trial, failed(Limit::overload, fmt::format("only {} stayed in", trial.playing)));
}

Capacity CapacitySearch::result() const {
    Capacity found{.players = highest_held()};
    if (!held_.empty()) found.at_capacity = held_.rbegin()->second.period;
    if (failed_.empty()) return found;
    const Failed& failure = failed_.begin()->second;
    found.limit = failure.limit;
    found.why = failure.why;
    found.bottleneck = failure.bottleneck;
    return found;
}

void CapacitySearch::accept(std::size_t players, Held held) {
    failed_.erase(failed_.begin(), failed_.upper_bound(players));
    held_[players] = std::move(held);
}

std::string CapacitySearch::reject(std::size_t players, const Trial& trial, Failed failed) {
    Period with_refusals = trial.held;
    with_refusals.measured.refusals = trial.refusals;
    failed.bottleneck = bottleneck_in(with_refusals, simulated_);
    failed.why = fmt::format("with {} {}, {}", trial.asked, trial.asked == 1 ? "bot" : "bots", failed.why);

    held_.erase(held_.lower_bound(players), held_.end());
    return (failed_[players] = std::move(failed)).why;
}

std::optional<std::string> CapacitySearch::overload_in(const Trial& trial) const {
    if (trial.outage) return trial.outage;
    for (const Threshold& threshold : thresholds_) {
        if (!threshold.holds(trial.held)) return threshold.breach_text(trial.held);
    }
    return std::nullopt;
}

}  // namespace farplane::bots
