#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/compare/statistics.hpp"
#include "client/bots/report/report.hpp"

// Tells whether a new run was worse than a base run, or only differed as two equal runs do.
//
// Both are cut into the same stretches of time, called batches, and each batch gives one sample of a metric's change.
// How much those samples disagree is the noise. But a run has a little luck of its own that lasts throughout, which its
// batches cannot show. So a change is real only if it is beyond the noise and also beyond a tolerance.

namespace farplane::bots {

inline constexpr double default_tolerance = 0.1;

// A slight one is beyond the noise, but too small to be told from a run's luck.
enum class Change : std::uint8_t { same, slight, better, worse, unjudged };

struct Difference {
    std::string metric;
    std::string stage;  // empty for the whole run
    MetricUnit unit{};
    double base = 0;
    double next = 0;
    std::optional<Estimate> estimate;  // of the change, in the metric's unit; counts have none
    Change change{};

    // Such as "loss_down" or "loss_down{stage=rush}".
    [[nodiscard]] std::string name() const;
};

struct Comparison {
    Report base;
    Report next;
    double tolerance = default_tolerance;
    std::vector<Difference> differences;
    std::vector<std::string> new_failures;  // of a new run that did not take its course, where the base run did

    // How much slower the machine was in the new run, as far as a generator on the same one can tell. The server's CPU
    // times have been divided by it.
    double machine_slowdown = 1;

    [[nodiscard]] bool is_worse() const;
};

// Throws BadInput, with the reason, if they are not comparable.
[[nodiscard]] Comparison compare_reports(Report base, Report next, double tolerance = default_tolerance);

}  // namespace farplane::bots
