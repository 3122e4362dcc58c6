#include "server/directory/metrics.hpp"

#include "server/service/metrics_builder.hpp"
#include "shared/system/version.hpp"

namespace farplane::directory {

std::string to_metrics(const DirectoryReport& report, std::uint64_t limited_requests) {
    const DirectoryCounters& counters = report.counters;
    const std::size_t listed = report.catalog->size();
    service::MetricsBuilder metrics;
    metrics.gauge("farplane_directory_info", "The version.").sample(1, {{"version", std::string(program_version())}});
    metrics.gauge("farplane_directory_servers", "Servers registered.")
        .sample(listed, {{"listed", "true"}})
        .sample(report.registered - listed, {{"listed", "false"}});
    metrics.gauge("farplane_directory_players", "People that listed servers report.").sample(report.catalog->people());
    metrics.counter("farplane_directory_datagrams_total", "Datagrams received.").sample(counters.datagrams);
    metrics.counter("farplane_directory_announcements_total", "Announcements accepted.").sample(counters.announcements);
    metrics.counter("farplane_directory_withdrawals_total", "Registrations withdrawn.").sample(counters.withdrawals);
    metrics.counter("farplane_directory_expiries_total", "Registrations that lapsed.").sample(counters.expiries);
    metrics.counter("farplane_directory_introductions_total", "Introductions that a server answered.")
        .sample(counters.introductions);
    metrics.counter("farplane_directory_refusals_total", "Announcements and introductions refused.")
        .samples_by("cause", refusal_names, counters.refusals);
    metrics.counter("farplane_directory_ignored_total", "Datagrams that got no answer.")
        .samples_by("cause", ignored_names, counters.ignored);
    metrics.counter("farplane_directory_limited_requests_total", "HTTP requests over their address's limit.")
        .sample(limited_requests);
    metrics.add_process();
    return metrics.text();
}

}  // namespace farplane::directory
