#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/metrics.hpp"
#include "client/bots/measure/selector.hpp"

namespace farplane::bots {

// A condition that a run must meet. Its functions take their groups from the period that they are given. The caller
// takes the stages, as Report::judged_by does.
struct Threshold {
    std::string text;  // in lower case, and with no spaces but those within a name
    Metric metric;
    Selector selector;
    bool (*compare)(double value, double limit) = nullptr;
    double limit = 0;
    bool is_ceiling = false;  // a value above the limit breaks it

    [[nodiscard]] std::optional<double> value(const Period& period) const;

    // False if the metric has no samples.
    [[nodiscard]] bool holds(const Period& period) const;

    // Such as "dropped==0 broke: 3".
    [[nodiscard]] std::string breach_text(const Period& period) const;
};

// "input_ack_ms.p99<100", "prediction_miss_rate<=1%" or "dropped{group=slow}==0". Throws BadInput.
[[nodiscard]] Threshold parse_threshold(std::string_view text);

// Throws BadInput if the threshold names a group or a stage that is not among these.
void check_names(const Threshold& threshold, std::span<const std::string> groups, std::span<const std::string> stages);

// Of groups or of stages.
[[nodiscard]] std::vector<std::string> names_of(const auto& named_things) {
    std::vector<std::string> names;
    names.reserve(named_things.size());
    for (const auto& thing : named_things) names.push_back(thing.name);
    return names;
}

}  // namespace farplane::bots
