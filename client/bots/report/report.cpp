#include "client/bots/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farplane::bots {
namespace {

void add_alternative(std::string& text, const std::string& more) {
    constexpr std::string_view separator = "; ";
    if (more.empty()) return;
    const std::string padded = fmt::format("{0}{1}{0}", separator, text);
    if (padded.find(fmt::format("{0}{1}{0}", separator, more)) != std::string::npos) return;
    text = text.empty() ? more : fmt::format("{}{}{}", text, separator, more);
}

}  // namespace

std::string Check::name() const {
    return file.empty() ? threshold.text : fmt::format("in {}, {}", file, threshold.text);
}

std::string Check::value_text() const {
    return outcome == Outcome::skipped ? "the run did not get that far" : format_value(value, threshold.metric.unit);
}

std::string Check::breach_text() const { return fmt::format("{} broke: {}", name(), value_text()); }

Period Report::judged_by(const Threshold& threshold) const {
    if (threshold.selector.stages.takes_all()) return judged();
    Period chosen;
    for (const StageReport& stage : stages) {
        if (threshold.selector.stages.takes(stage.name)) chosen.append(stage.period);
    }
    return chosen;
}

void add_thresholds(Report& report, std::span<const Threshold> thresholds) {
    for (const Threshold& threshold : thresholds) {
        if (std::ranges::count(report.thresholds, threshold.text, &Threshold::text) == 0)
            report.thresholds.push_back(threshold);
    }
}

void add_group(Report& report, const GroupReport& group) {
    const auto known = std::ranges::find(report.groups, group.name, &GroupReport::name);
    if (known == report.groups.end()) {
        report.groups.push_back(group);
        return;
    }
    known->count += group.count;
    add_alternative(known->play, group.play);
    add_alternative(known->link, group.link);
    known->loss = std::max(known->loss, group.loss);
    known->may_be_limited = known->may_be_limited || group.may_be_limited;
}

bool records_groups(const Report& report) {
    return std::ranges::none_of(report.groups, [](const GroupReport& group) { return group.link.empty(); });
}

double share_of_bots(std::span<const GroupReport> groups, const NameFilter& filter) {
    std::size_t all = 0;
    std::size_t taken = 0;
    for (const GroupReport& group : groups) {
        all += group.count;
        if (filter.takes(group.name)) taken += group.count;
    }
    return all == 0 ? 1 : static_cast<double>(taken) / static_cast<double>(all);
}

// What a simulated link does varies from one stretch of time to the next, and so does the mix of a few bots.
SimulatedTrouble simulated_trouble(std::span<const GroupReport> groups) {
    constexpr double margin = 1.5;
    double worst_loss = 0;
    std::size_t all = 0;
    std::size_t limited = 0;
    for (const GroupReport& group : groups) {
        worst_loss = std::max(worst_loss, group.loss);
        all += group.count;
        if (group.may_be_limited) limited += group.count;
    }
    const double limited_share = static_cast<double>(limited) / static_cast<double>(std::max<std::size_t>(all, 1));
    return {.loss = margin * worst_loss, .limited = margin * limited_share};
}

std::optional<Bottleneck> bottleneck_of(const Report& report) {
    if (report.capacity) return report.capacity->bottleneck;
    return first_bottleneck(report.series, report.total, simulated_trouble(report.groups));
}

}  // namespace farplane::bots
