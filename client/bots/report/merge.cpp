#include "client/bots/report/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "client/bots/json/report_json.hpp"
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

[[noreturn]] void refuse_other_server(const Part& a, const Part& b, const ServerReport& of_a,
                                      const ServerReport& of_b) {
    const std::string first = fmt::format("\"{}\" at {}", of_a.name, of_a.address);
    const std::string second = fmt::format("\"{}\" at {}", of_b.name, of_b.address);
    if (first == second) refuse(a, b, fmt::format("they tested two servers with different keys, each {}", first));
    refuse(a, b, fmt::format("they tested different servers, {} and {}", first, second));
}

bool are_ports_of_one_host(std::string_view a, std::string_view b) {
    return a != b && a.substr(0, a.rfind(':')) == b.substr(0, b.rfind(':'));
}

// Generators may reach one server by different addresses, so its key tells best. Servers can share a key file, though,
// and a report of 1.0 has no key.
bool is_same_server(const ServerReport& a, const ServerReport& b) {
    const bool both_named = !a.name.empty() && !b.name.empty();
    if (both_named && a.name != b.name) return false;
    if (!a.key || !b.key) return a.address == b.address;
    return a.key == b.key && !are_ports_of_one_host(a.address, b.address);
}

// The place in `a` of each of the servers of `b`.
std::vector<std::size_t> match_servers(const Part& a, const Part& b) {
    const std::vector<ServerReport>& ours = a.report.servers;
    const std::vector<ServerReport>& theirs = b.report.servers;
    if (ours.size() != theirs.size())
        refuse(a, b, fmt::format("they tested different numbers of servers, {} and {}", ours.size(), theirs.size()));

    std::vector<std::size_t> unmatched(ours.size());
    std::iota(unmatched.begin(), unmatched.end(), std::size_t{0});
    std::vector<std::size_t> places;
    for (const ServerReport& server : theirs) {
        const auto is_same = [&](std::size_t place) { return is_same_server(ours[place], server); };
        const auto is_same_and_alike = [&](std::size_t place) {
            return is_same(place) && ours[place].address == server.address;
        };
        auto match = std::ranges::find_if(unmatched, is_same_and_alike);
        if (match == unmatched.end()) match = std::ranges::find_if(unmatched, is_same);
        if (match == unmatched.end()) refuse_other_server(a, b, ours[unmatched.front()], server);
        places.push_back(*match);
        unmatched.erase(match);
    }
    return places;
}

// Puts the part's servers in the order that an earlier part has them in.
void align_servers(const Part& earlier, Part& part) {
    const std::vector<std::size_t> places = match_servers(earlier, part);
    const std::vector<ServerReport> servers = part.report.servers;
    const std::vector<Measurements> measured = part.report.total.by_server;
    for (std::size_t i = 0; i < places.size(); ++i) {
        part.report.servers[places[i]] = servers[i];
        part.report.total.by_server[places[i]] = measured[i];
    }
}

// `later` did not start before `earlier`.
void require_same_time(const Part& earlier, const Part& later) {
    const Report& a = earlier.report;
    const Report& b = later.report;
    const Duration allowed = std::max(std::max(a.total.length, b.total.length) / skew_divisor, least_allowed_skew);
    const Duration start_skew = b.started - a.started;
    const Duration end_skew = std::chrono::abs(start_skew + b.total.length - a.total.length);

    // A run that was cut short is merged all the same, since the result cannot pass.
    if ((a.was_cut_short() || b.was_cut_short()) && start_skew < a.total.length) return;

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
        if (part.report.capacity) {
            throw BadInput(
                fmt::format("{}: cannot merge: it is from a capacity search. To search with several "
                            "generators, run them with --generators",
                            part.file));
        }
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

// Counts add up. Two runs that each meet `joined==20` would break it together, and two that each fall short of
// `joined>=400` would pass. So a threshold on one is judged on its own file, as is one on stages that are not kept.
void settle_own_checks(Part& part, bool keeps_stages) {
    Report& report = part.report;
    std::vector<Threshold> carried_over;
    for (const Threshold& threshold : report.thresholds) {
        const bool adds_up =
            threshold.metric.kind == MetricKind::total || threshold.metric.kind == MetricKind::total_rate;
        if (adds_up || (!keeps_stages && !threshold.selector.stages.takes_all())) {
            report.checks_of_parts.emplace_back(check_of(threshold, report)).file = part.file;
        } else {
            carried_over.push_back(threshold);
        }
    }
    report.thresholds = std::move(carried_over);
    for (std::string& failure : report.failures) failure = fmt::format("in {}, {}", part.file, failure);
    if (!report.stopped_early.empty()) report.stopped_early += fmt::format(" (in {})", part.file);
}

void merge_into(Report& whole, const Report& later) {
    const Duration offset = later.started - whole.started;
    whole.runs.insert(whole.runs.end(), later.runs.begin(), later.runs.end());
    whole.failures.insert(whole.failures.end(), later.failures.begin(), later.failures.end());
    if (later.interrupted) whole.interrupted = true;
    if (whole.stopped_early.empty()) whole.stopped_early = later.stopped_early;
    whole.total.add_concurrent(later.total);
    whole.total.length = std::max(whole.total.length, offset + later.total.length);
    for (const GroupReport& group : later.groups) add_group(whole, group);
    for (std::size_t i = 0; i < whole.stages.size(); ++i) {
        whole.stages[i].count += later.stages[i].count;
        whole.stages[i].period.add_concurrent(later.stages[i].period);
    }
    whole.series.add_concurrent(later.series, offset);
    add_thresholds(whole, later.thresholds);
    whole.checks_of_parts.insert(whole.checks_of_parts.end(), later.checks_of_parts.begin(),
                                 later.checks_of_parts.end());
}

}  // namespace

Report merge_reports(std::span<const std::filesystem::path> files, std::span<const Threshold> more_thresholds) {
    std::vector<Part> parts = load_parts(files);
    for (std::size_t later = 1; later < parts.size(); ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            align_servers(parts[earlier], parts[later]);
            require_same_time(parts[earlier], parts[later]);
        }
    }
    const auto has_same_stages = [&](const Part& part) {
        return names_of(part.report.stages) == names_of(parts.front().report.stages);
    };
    const bool keeps_stages = std::ranges::all_of(parts, has_same_stages);
    for (Part& part : parts) settle_own_checks(part, keeps_stages);

    Report whole = std::move(parts.front().report);
    if (!keeps_stages) whole.stages.clear();
    for (const Part& part : std::span(parts).subspan(1)) merge_into(whole, part.report);
    for (const Threshold& threshold : more_thresholds)
        check_names(threshold, names_of(whole.groups), names_of(whole.stages));
    add_thresholds(whole, more_thresholds);
    add_standard_thresholds(whole);
    return whole;
}

}  // namespace farplane::bots
