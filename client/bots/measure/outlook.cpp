#include "client/bots/measure/outlook.hpp"

#include <cmath>

namespace farplane::bots {
namespace {

// A bot may get a few more samples than its time accounts for, as when a wait that is open now ends.
constexpr double sample_margin = 1.1;

// Every delay is zero, and nothing is lost, skipped or missed.
Measurements flawless(const Remainder& remainder) {
    const auto samples = [&](Duration interval) {
        const double per_second = std::chrono::duration<double>(1) / interval;
        return static_cast<std::uint64_t>(std::ceil(remainder.bot_seconds * per_second * sample_margin));
    };
    const std::uint64_t updates = samples(bot_interval);
    const std::uint64_t readings = samples(std::chrono::seconds(1));

    Measurements best;
    best.counts.snapshots = best.counts.snapshots_sent = best.counts.predictions = updates;
    best.counts.playing_us = best.counts.snapshots_due_us = updates * whole_micros(bot_interval);
    best.counts.loss_up_readings = readings;
    best.join.add({}, remainder.joins);
    best.input_ack.add({}, samples(bot_interval / 2));
    best.round_trip.add({}, readings);
    for (Histogram* const delays : {&best.snapshot_gap, &best.server_tick, &best.generator_late})
        delays->add({}, updates);
    return best;
}

}  // namespace

bool can_recover(const Threshold& threshold, const Period& so_far, const Remainder& remainder) {
    if (threshold.holds(so_far)) return true;
    if (remainder.bot_seconds <= 0) return false;
    const std::optional<double> value = threshold.value(so_far);
    if (!value) return true;

    const bool is_too_high = threshold.is_ceiling && *value >= threshold.limit;
    if (!is_too_high) {
        const bool is_bounded = threshold.metric.name == "joined";
        return !is_bounded || *value + static_cast<double>(remainder.newcomers) >= threshold.limit;
    }
    if (threshold.metric.kind == MetricKind::total) return false;
    if (threshold.metric.kind != MetricKind::fault) return true;

    Period best = threshold.selector.groups_in(so_far);
    best.measured += flawless(remainder);
    const double lowest = threshold.metric.value(best).value_or(0);
    return lowest < threshold.limit || threshold.compare(lowest, threshold.limit);
}

bool can_catch_up(Measurements so_far, const Remainder& remainder) {
    return !is_overloaded(so_far += flawless(remainder));
}

}  // namespace farplane::bots
