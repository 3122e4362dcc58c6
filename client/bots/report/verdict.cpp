#include "client/bots/report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/bots/measure/disconnects.hpp"
#include "shared/config/quantity.hpp"
#include "shared/net/transport.hpp"

namespace farplane::bots {
namespace {

void add_unless_overridden(Report& report, std::string_view text) {
    Threshold standard = parse_threshold(text);
    const auto replaces_it = [&](const Threshold& own) {
        return own.metric.name == standard.metric.name && own.selector.groups.included.empty() &&
               own.selector.stages.included.empty();
    };
    if (std::ranges::none_of(report.thresholds, replaces_it)) report.thresholds.push_back(std::move(standard));
}

std::string length_of(const Report& report) {
    using Tenths = std::chrono::duration<std::int64_t, std::deci>;
    return config::format_duration(std::chrono::round<Tenths>(report.total.length));
}

std::string why_no_bot_joined(const Report& report, const ServerReport& server, const DisconnectsByCause& refusals) {
    if (refusals.empty()) {
        const bool was_answered = !server.name.empty();
        return fmt::format("no bot got in to {} within {}: {}", server.address, length_of(report),
                           was_answered ? "try a longer --duration" : net::describe(net::DisconnectCause::unreachable));
    }
    // A lockout only follows from the real cause.
    const auto weight = [](const auto& refusal) { return refusal.first == "locked_out" ? 0 : refusal.second.count; };
    const auto commonest = std::ranges::max_element(refusals, {}, weight);
    return fmt::format("cannot connect to {}: {}", server.address, explain(*commonest, report.own_host));
}

// A server of a fleet that no bot was sent to, or that others have filled, is not at fault.
std::vector<std::string> servers_not_joined(const Report& report) {
    const Period& total = report.total;
    std::vector<std::string> failures;
    if (report.is_fleet()) {
        for (std::size_t i = 0; i < total.by_server.size(); ++i) {
            const Measurements& measured = total.by_server[i];
            const bool was_tried = measured.counts.refused > 0 && !measured.refusals.contains("full");
            if (was_tried && measured.counts.joins == 0)
                failures.push_back(why_no_bot_joined(report, report.servers[i], measured.refusals));
        }
    }
    if (failures.empty() && total.measured.counts.joined == 0)
        failures.push_back(why_no_bot_joined(report, report.servers.front(), total.measured.refusals));
    return failures;
}

}  // namespace

void add_standard_thresholds(Report& report) {
    add_unless_overridden(report, "server_stall_rate<5%");
    add_unless_overridden(report, fmt::format("generator_stall_rate<{:.0f}%", 100 * generator_stall_limit));
}

// None of these depends on the distance to the server.
void add_search_thresholds(Report& report) {
    if (report.thresholds.empty()) {
        for (const char* text : {"server_tick_ms.p99<16.6", "snapshot_gap_ms.p99<120", "dropped==0"}) {
            report.thresholds.push_back(parse_threshold(text));
        }
    }
    const SimulatedTrouble simulated = simulated_trouble(report.groups);
    const double loss_limit = std::min(tolerated_trouble + simulated.loss, 1.0);
    const double limited_limit = tolerated_trouble + simulated.limited;
    add_unless_overridden(report, "server_stall_rate<2%");
    add_unless_overridden(report, fmt::format("loss_down<{:.3g}%", 100 * loss_limit));
    if (limited_limit < 1) add_unless_overridden(report, fmt::format("link_limited_rate<{:.3g}%", 100 * limited_limit));
}

std::vector<std::string> run_failures(const Report& report) {
    std::vector<std::string> failures = servers_not_joined(report);
    failures.insert(failures.end(), report.failures.begin(), report.failures.end());
    if (!report.stopped_early.empty()) {
        failures.push_back("the run stopped early, as " + report.stopped_early);
    } else if (report.interrupted) {
        failures.emplace_back("the run was interrupted before its end");
    }
    return failures;
}

Check check_of(const Threshold& threshold, const Report& report) {
    const Period period = report.judged_by(threshold);
    const bool no_load_held = report.capacity && report.capacity->players == 0;
    const bool stage_never_came =
        report.was_cut_short() && !threshold.selector.stages.takes_all() && period.length == Duration::zero();
    if (no_load_held || stage_never_came) return {.threshold = threshold, .outcome = Check::Outcome::skipped};
    return {threshold, threshold.value(period),
            threshold.holds(period) ? Check::Outcome::passed : Check::Outcome::failed};
}

std::vector<Check> checks_of(const Report& report) {
    std::vector<Check> checks;
    checks.reserve(report.thresholds.size() + report.checks_of_parts.size());
    for (const Threshold& threshold : report.thresholds) checks.push_back(check_of(threshold, report));
    checks.insert(checks.end(), report.checks_of_parts.begin(), report.checks_of_parts.end());
    return checks;
}

Verdict verdict_of(const Report& report) {
    Verdict verdict{.failures = run_failures(report)};
    if (report.total.measured.counts.joined == 0) {
        verdict.exit_code = ExitCode::failed;
        return verdict;
    }
    if (report.capacity && report.capacity->players == 0) verdict.failures.emplace_back("no load held");
    for (const Check& check : checks_of(report)) {
        if (check.outcome == Check::Outcome::failed) verdict.failures.push_back(check.breach_text());
    }

    // A run that was only interrupted has not shown the server to be at fault.
    const bool only_interrupted = report.interrupted && verdict.failures.size() == 1;
    if (only_interrupted) {
        verdict.exit_code = ExitCode::failed;
    } else if (!verdict.passed()) {
        verdict.exit_code = ExitCode::threshold_crossed;
    }
    return verdict;
}

}  // namespace farplane::bots
