#include "client/bots/report/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/bots/measure/disconnects.hpp"
#include "shared/config/quantity.hpp"
#include "shared/net/transport.hpp"

namespace farplane::bots {
namespace {

// A search allows this much loss on top of what the simulated links cause, which itself varies from trial to trial.
constexpr double tolerated_loss = 0.05;
constexpr double simulated_loss_margin = 1.5;

void add_unless_overridden(Report& report, std::string_view text) {
    Threshold standard = parse_threshold(text);
    const auto is_on_same_metric = [&](const Threshold& own) { return own.metric.name == standard.metric.name; };
    if (std::ranges::none_of(report.thresholds, is_on_same_metric)) report.thresholds.push_back(std::move(standard));
}

// A snapshot that was overtaken is as good as lost.
double worst_simulated_loss(std::span<const Group> groups) {
    double worst = 0;
    for (const Group& group : groups) worst = std::max(worst, group.link.loss + group.link.reorder);
    return worst;
}

std::string length_of(const Report& report) {
    using Tenths = std::chrono::duration<std::int64_t, std::deci>;
    return config::format_duration(std::chrono::round<Tenths>(report.total.length));
}

std::string why_no_bot_joined(const Report& report) {
    const DisconnectsByCause& refusals = report.total.measured.refusals;
    if (refusals.empty()) {
        const bool was_answered = !report.server_name.empty();
        return fmt::format("no bot got in to {} within {}: {}", report.server, length_of(report),
                           was_answered ? "try a longer --duration" : net::describe(net::DisconnectCause::unreachable));
    }
    // A lockout only follows from the real cause.
    const auto weight = [](const auto& refusal) { return refusal.first == "locked_out" ? 0 : refusal.second.count; };
    const auto commonest = std::ranges::max_element(refusals, {}, weight);
    return fmt::format("cannot connect to {}: {}", report.server, explain(*commonest, report.own_host));
}

}  // namespace

void add_standard_thresholds(Report& report) {
    add_unless_overridden(report, "server_stall_rate<5%");
    add_unless_overridden(report, fmt::format("generator_stall_rate<{:.0f}%", 100 * generator_stall_limit));
}

// None of these depends on the distance to the server.
void add_search_thresholds(Report& report, std::span<const Group> groups) {
    if (report.thresholds.empty()) {
        for (const char* text : {"server_tick_ms.p99<16.6", "snapshot_gap_ms.p99<120", "dropped==0"}) {
            report.thresholds.push_back(parse_threshold(text));
        }
    }
    const double loss_limit = tolerated_loss + simulated_loss_margin * worst_simulated_loss(groups);
    add_unless_overridden(report, "server_stall_rate<2%");
    add_unless_overridden(report, fmt::format("loss_down<{:.3g}%", 100 * std::min(loss_limit, 1.0)));
}

std::vector<std::string> run_failures(const Report& report) {
    std::vector<std::string> failures;
    if (report.total.measured.counts.joined == 0) failures.push_back(why_no_bot_joined(report));
    failures.insert(failures.end(), report.failures.begin(), report.failures.end());
    if (report.interrupted) failures.emplace_back("the run was interrupted before its end");
    return failures;
}

Verdict verdict_of(const Report& report) {
    Verdict verdict{.failures = run_failures(report)};
    if (report.total.measured.counts.joined == 0) {
        verdict.exit_code = ExitCode::failed;
        return verdict;
    }
    if (report.capacity && report.capacity->players == 0) {
        verdict.failures.emplace_back("no load held");
    } else {
        for (const Threshold& threshold : report.thresholds) {
            if (!threshold.holds(report.judged())) verdict.failures.push_back(threshold.breach_text(report.judged()));
        }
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
