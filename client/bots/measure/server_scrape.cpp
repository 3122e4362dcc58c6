#include "client/bots/measure/server_scrape.hpp"

#include <algorithm>
#include <cmath>

#include "client/bots/measure/metrics.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

constexpr std::string_view ticks_sample = "farplane_ticks_total";
constexpr std::string_view tick_stage_prefix = "farplane_tick_stage_seconds_total{stage=\"";
constexpr std::size_t max_tick_stages = 16;
constexpr std::size_t max_tick_stage_bytes = 32;

// A second's share of any real counter is far below this, and a year of them still fits a report.
constexpr double largest_step = 1e8;

std::uint64_t to_count(double amount) { return static_cast<std::uint64_t>(std::llround(amount)); }

double sample_of(const ServerScrape& scrape, std::string_view name) {
    const auto found = scrape.samples.find(name);
    return found == scrape.samples.end() ? 0 : found->second;
}

}  // namespace

ServerScrape parse_scrape(std::string_view text, Time at) {
    ServerScrape scrape{.at = at};
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        const std::size_t space = line.rfind(' ');
        if (line.starts_with('#') || space == std::string_view::npos) continue;
        if (const std::optional<double> value = parse_decimal(line.substr(space + 1)))
            scrape.samples.emplace(line.substr(0, space), *value);
    }
    if (!scrape.samples.contains(ticks_sample)) throw Failure("those are not the metrics of a Farplane server");
    return scrape;
}

ServerCounts counts_between(const ServerScrape& earlier, const ServerScrape& later) {
    if (sample_of(later, ticks_sample) < sample_of(earlier, ticks_sample)) return {};
    const auto rise = [&](std::string_view counter) {
        return std::clamp(sample_of(later, counter) - sample_of(earlier, counter), 0.0, largest_step);
    };
    const auto micros = [](double seconds) { return to_count(seconds * parts_per_million); };
    const double seconds = std::chrono::duration<double>(later.at - earlier.at).count();
    const auto over_time = [&](std::string_view gauge) {
        return micros(std::clamp(sample_of(later, gauge) * seconds, 0.0, largest_step));
    };

    const double skipped = rise("farplane_skipped_ticks_total");
    ServerCounts counts{.watched_us = micros(seconds),
                        .cpu_us = micros(rise("process_cpu_seconds_total")),
                        .allowed_cpu_us = over_time("farplane_cpu_limit_cores"),
                        .load_us = over_time("farplane_load_ratio"),
                        .shedding_step_us = over_time("farplane_shedding_step"),
                        .ticks = to_count(rise(ticks_sample) + skipped),
                        .late_ticks = to_count(rise("farplane_late_ticks_total") + skipped)};
    for (const auto& [name, value] : later.samples) {
        if (!name.starts_with(tick_stage_prefix) || counts.tick_stage_us.size() == max_tick_stages) continue;
        const std::string_view rest = std::string_view(name).substr(tick_stage_prefix.size());
        counts.tick_stage_us[clean_text(rest.substr(0, rest.find('"')), max_tick_stage_bytes)] = micros(rise(name));
    }
    return counts;
}

}  // namespace farplane::bots
