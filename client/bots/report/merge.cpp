#include "client/bots/report/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "client/bots/report/report_json.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// Two runs may start or end a tenth of the longer one's length apart, and a second in any case.
constexpr int skew_divisor = 10;
constexpr Duration least_allowed_skew = 1s;

struct Part {
    std::string file;
    Report report;
};

[[noreturn]] void refuse(const Part& a, const Part& b, std::string_view why) {
    throw BadInput(fmt::format("cannot merge {} and {}: {}", a.file, b.file, why));
}

bool are_ports_of_one_host(std::string_view a, std::string_view b) {
    return a != b && a.substr(0, a.rfind(':')) == b.substr(0, b.rfind(':'));
}

// Generators may reach one server by different addresses, so its key tells best. Servers can share a key file, though,
// and a report of 1.0 has no key.
bool is_same_server(const Report& a, const Report& b) {
    const bool both_named = !a.server_name.empty() && !b.server_name.empty();
    if (both_named && a.server_name != b.server_name) return false;
    if (!a.server_key || !b.server_key) return a.server == b.server;
    return a.server_key == b.server_key && !are_ports_of_one_host(a.server, b.server);
}

void require_same_server(const Part& a, const Part& b) {
    if (is_same_server(a.report, b.report)) return;
    const std::string first = fmt::format("\"{}\" at {}", a.report.server_name, a.report.server);
    const std::string second = fmt::format("\"{}\" at {}", b.report.server_name, b.report.server);
    if (first == second) refuse(a, b, fmt::format("they tested two servers with different keys, each {}", first));
    refuse(a, b, fmt::format("they tested different servers, {} and {}", first, second));
}

// `later` did not start before `earlier`.
void require_same_time(const Part& earlier, const Part& later) {
    const Report& a = earlier.report;
    const Report& b = later.report;
    const Duration allowed = std::max(std::max(a.total.length, b.total.length) / skew_divisor, least_allowed_skew);
    const Duration start_skew = b.started - a.started;
    const Duration end_skew = std::chrono::abs(start_skew + b.total.length - a.total.length);

    // A run that was interrupted ends early. It is merged all the same, since the result cannot pass.
    const bool was_interrupted = a.interrupted || b.interrupted;
    if (was_interrupted && start_skew < a.total.length) return;

    if (start_skew > allowed) {
        refuse(earlier, later,
               fmt::format("they started {} apart: give each generator the same --start-at", in_seconds(start_skew)));
    }
    if (end_skew > allowed) {
        refuse(earlier, later,
               fmt::format("they ended {} apart: give each generator the same --duration", in_seconds(end_skew)));
    }
}

std::vector<Part> load_parts(std::span<const std::filesystem::path> files) {
    std::vector<Part> parts;
    std::set<std::uint32_t> runs;
    for (const std::filesystem::path& file : files) {
        Part part{printable(file.string()), load_report(file)};
        if (part.report.total.measured.counts.joined == 0) {
            throw BadInput(fmt::format("{}: cannot merge: no bot got in during that run", part.file));
        }
        for (const std::uint32_t run : part.report.runs) {
            if (runs.insert(run).second) continue;
            throw BadInput(
                fmt::format("{}: holds a run that an earlier file has too, and it would count twice", part.file));
        }
        parts.push_back(std::move(part));
    }
    std::ranges::stable_sort(parts, {}, [](const Part& part) { return part.report.started; });
    return parts;
}

// Counts add up, so two runs that each fell short of `joined>=400` would pass it together. Such a failure is kept.
void name_failures(Part& part) {
    Report& report = part.report;
    for (const Threshold& threshold : report.thresholds) {
        if (threshold.metric.unit == MetricUnit::count && !threshold.holds(report.total)) {
            report.failures.push_back(threshold.breach_text(report.total));
        }
    }
    for (std::string& failure : report.failures) failure = fmt::format("in {}, {}", part.file, failure);
}

// Stages are kept only if both runs had the same ones.
void merge_stages(std::vector<StageReport>& stages, const std::vector<StageReport>& more) {
    if (!std::ranges::equal(stages, more, {}, &StageReport::name, &StageReport::name)) {
        stages.clear();
        return;
    }
    for (std::size_t i = 0; i < stages.size(); ++i) {
        stages[i].count += more[i].count;
        stages[i].period.add_concurrent(more[i].period);
    }
}

void merge_into(Report& whole, const Report& later) {
    const Duration offset = later.started - whole.started;
    whole.runs.insert(whole.runs.end(), later.runs.begin(), later.runs.end());
    whole.failures.insert(whole.failures.end(), later.failures.begin(), later.failures.end());
    if (later.interrupted) whole.interrupted = true;
    whole.total.add_concurrent(later.total);
    whole.total.length = std::max(whole.total.length, offset + later.total.length);
    merge_stages(whole.stages, later.stages);
    whole.series.add_concurrent(later.series, offset);
    add_thresholds(whole, later.thresholds);
}

}  // namespace

Report merge_reports(std::span<const std::filesystem::path> files, std::span<const Threshold> more_thresholds) {
    std::vector<Part> parts = load_parts(files);
    for (std::size_t later = 1; later < parts.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            require_same_server(parts[earlier], parts[later]);
            require_same_time(parts[earlier], parts[later]);
        }
    }
    for (Part& part : parts) name_failures(part);

    Report whole = std::move(parts.front().report);
    for (const Part& part : std::span(parts).subspan(1)) merge_into(whole, part.report);
    add_thresholds(whole, more_thresholds);
    add_standard_thresholds(whole);
    return whole;
}

}  // namespace farplane::bots
