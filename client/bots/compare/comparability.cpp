#include "client/bots/compare/comparability.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"

namespace farplane::bots {
namespace {

using Reason = std::optional<std::string>;

// Two lengths or loads that differ by less than this share count as the same.
constexpr double allowed_mismatch = 0.1;

bool are_alike(double a, double b) { return std::abs(a - b) <= allowed_mismatch * std::max(a, b); }

std::string differ(std::string_view what, std::string_view in_base, std::string_view in_next) {
    return fmt::format("{}: {} in the base run, and {} in the new one", what, in_base, in_next);
}

Reason fault_of(const Report& report, std::string_view which) {
    if (report.interrupted) return fmt::format("{} was interrupted", which);
    if (report.total.measured.counts.joined == 0) return fmt::format("no bot got in during {}", which);
    if (report.capacity) {
        if (report.capacity->limit != Limit::generator) return std::nullopt;
        return fmt::format("{} found the generator's limit, and not the server's", which);
    }
    if (generator_stall_rate(report.total.measured).value_or(0) < generator_stall_limit) return std::nullopt;
    return fmt::format("the generator of {} skipped {} of its load: give it more cores", which,
                       text_of("generator_stall_rate", report.total));
}

std::string groups_text(const Report& report) {
    std::vector<std::string> texts;
    for (const GroupReport& group : report.groups) {
        const std::string count =
            report.capacity || report.groups.size() == 1 ? "" : fmt::format("{} of ", group.count);
        texts.push_back(fmt::format("{}\"{}, link {}\"", count, group.play, group.link));
    }
    std::ranges::sort(texts);
    return fmt::format("{}", fmt::join(texts, " with "));
}

// A report of 1.0 has no mode, and of its groups only the scenario's name.
Reason other_setting(const Report& base, const Report& next) {
    if (base.servers.size() != next.servers.size())
        return differ("the number of servers differs", std::to_string(base.servers.size()),
                      std::to_string(next.servers.size()));
    const std::string& base_mode = base.servers.front().mode;
    const std::string& next_mode = next.servers.front().mode;
    if (!base.is_fleet() && !base_mode.empty() && !next_mode.empty() && base_mode != next_mode)
        return differ("the mode differs", base_mode, next_mode);

    if (records_groups(base) && records_groups(next)) {
        if (groups_text(base) != groups_text(next))
            return differ("the bots differ", groups_text(base), groups_text(next));
    } else if (base.scenario != next.scenario) {
        return differ("the scenario differs", base.scenario, next.scenario);
    }
    return std::nullopt;
}

// A new run that stopped early has only its first stages, and the last of those is short.
Reason other_stages(const Report& base, const Report& next) {
    const bool is_whole = next.stopped_early.empty();
    if (is_whole ? next.stages.size() != base.stages.size() : next.stages.size() > base.stages.size())
        return differ("the number of stages differs", std::to_string(base.stages.size()),
                      std::to_string(next.stages.size()));
    for (std::size_t i = 0; i < next.stages.size(); ++i) {
        const StageReport& a = base.stages[i];
        const StageReport& b = next.stages[i];
        const std::string where = base.stages.size() > 1 ? fmt::format(" at stage \"{}\"", a.name) : "";
        if (a.count != b.count)
            return differ("the number of bots differs" + where, std::to_string(a.count), std::to_string(b.count));
        const bool may_be_short = !is_whole && i + 1 == next.stages.size();
        const auto length = [](const StageReport& stage) { return static_cast<double>(stage.period.length.count()); };
        if (!may_be_short && !are_alike(length(a), length(b)))
            return differ("the length differs" + where, in_seconds(a.period.length), in_seconds(b.period.length));
    }
    return std::nullopt;
}

// Those that a server could not keep or take. The ones that its settings kept out are no fault.
std::uint64_t bots_failed(const Report& report) {
    const Measurements& measured = report.total.measured;
    std::uint64_t failed = measured.counts.dropped + measured.counts.unfinished_joins;
    for (const auto& [cause, refused] : measured.refusals) {
        if (!is_configured_limit(cause)) failed += refused.count;
    }
    return failed;
}

Reason other_load(const Report& base, const Report& next) {
    const double in_base = value_of("playing", base.total).value_or(0);
    const double in_next = value_of("playing", next.total).value_or(0);
    const bool is_servers_fault = !run_failures(next).empty() || bots_failed(next) > bots_failed(base);
    if (is_servers_fault || are_alike(in_base, in_next)) return std::nullopt;
    return differ("the mean number playing differs", text_of("playing", base.total), text_of("playing", next.total));
}

// One that 1.0 lacked is left out, since it only stands for a limit that 1.0 did not have.
std::string criteria_of(const Report& search, const Report& other) {
    std::vector<std::string> texts;
    for (const Threshold& threshold : search.thresholds) {
        const bool is_in_other = std::ranges::count(other.thresholds, threshold.text, &Threshold::text) > 0;
        if (is_in_other || records_groups(other)) texts.push_back(threshold.text);
    }
    std::ranges::sort(texts);
    return fmt::format("\"{}\"", fmt::join(texts, " "));
}

Reason other_search(const Report& base, const Report& next) {
    if (criteria_of(base, next) != criteria_of(next, base))
        return differ("the thresholds differ", criteria_of(base, next), criteria_of(next, base));
    const bool is_only_a_floor = next.capacity->limit == Limit::none && run_failures(next).empty();
    if (is_only_a_floor && next.capacity->players < base.capacity->players)
        return fmt::format("the new search went no higher than its --count, {}", next.capacity->players);
    return std::nullopt;
}

}  // namespace

std::optional<std::string> why_not_comparable(const Report& base, const Report& next) {
    if (base.capacity.has_value() != next.capacity.has_value())
        return fmt::format("only the {} run is a capacity search", base.capacity ? "base" : "new");
    if (Reason reason = fault_of(base, "the base run")) return reason;
    if (Reason reason = fault_of(next, "the new run")) return reason;
    if (!base.stopped_early.empty()) return "the base run stopped early, as " + base.stopped_early;
    if (Reason reason = other_setting(base, next)) return reason;
    if (base.capacity) return other_search(base, next);
    if (Reason reason = other_stages(base, next)) return reason;
    return other_load(base, next);
}

}  // namespace farplane::bots
