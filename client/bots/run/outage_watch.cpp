#include "client/bots/run/outage_watch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/summary.hpp"

namespace farplane::bots {
namespace {

// It is an outage when no bot has had a snapshot for this long. A session reconnects after three seconds, so readings a
// second apart also catch a server that crashed and was restarted at once.
constexpr Duration shortest_outage = std::chrono::seconds(2);

// Enough for the bots of a new stage, or ones that churn, to get in if the server is there.
constexpr Duration time_to_come_back = std::chrono::seconds(5);

constexpr std::string_view stopped_answering = "the server stopped answering";
constexpr std::string_view nobody_left = "no bot was left in the match";

bool has_lost_a_bot(const Measurements& measured) { return measured.counts.dropped + measured.counts.refused > 0; }
bool is_deserted(const BotStatus& status) { return status.in_match + status.churning == 0; }

}  // namespace

void OutageWatch::observe(const Reading& latest, Duration at) {
    for (std::size_t server = 0; server < latest.servers.size(); ++server) {
        const BotStatus& status = latest.servers[server];
        const Measurements& measured = latest.period.by_server[server];
        if (status.silence >= shortest_outage) {
            record(server, stopped_answering, at - *status.silence);
        } else if (has_shut_down(measured.drops)) {
            record(server, "the server shut down", at);
        } else if (has_lost_a_bot(measured) && is_deserted(status)) {
            record(server, nobody_left, at);
        }
    }

    const BotStatus all = latest.status();
    if (all.in_match > 0) {
        last_served_ = std::max(last_served_, at - all.silence.value_or(Duration::zero()));
        has_lost_all_ = false;
    } else if (has_lost_a_bot(latest.period.measured) && is_deserted(all)) {
        has_lost_all_ = report_.total.measured.counts.joined > 0;
    }
}

void OutageWatch::observe_leaving(const Period& outcome, const Reading& last, Duration at) {
    for (std::size_t server = 0; server < last.servers.size(); ++server) {
        const BotStatus& status = last.servers[server];
        const Measurements& measured = outcome.by_server[server];
        if (has_lost_a_bot(measured) && measured.counts.dropped >= status.in_match)
            record(server, stopped_answering, at - status.silence.value_or(Duration::zero()));
    }
}

void OutageWatch::require_bots(const Reading& latest, Duration at) {
    if (!is_deserted(latest.status())) return;
    for (std::size_t server = 0; server < latest.servers.size(); ++server) record(server, nobody_left, at);
}

std::vector<std::string> OutageWatch::outages() const {
    std::vector<std::string> texts;
    for (const std::optional<std::string>& outage : outages_) {
        if (outage) texts.push_back(*outage);
    }
    return texts;
}

void OutageWatch::forget() { std::ranges::fill(outages_, std::nullopt); }

bool OutageWatch::are_all_gone(Duration at) const { return has_lost_all_ && at - last_served_ >= time_to_come_back; }

void OutageWatch::record(std::size_t server, std::string_view what, Duration at) {
    if (outages_[server] || report_.total.by_server[server].counts.joins == 0) return;
    const std::string where = report_.is_fleet() ? fmt::format("at {}, ", report_.servers[server].address) : "";
    outages_[server] = fmt::format("{}{} {} into the run", where, what, in_seconds(at));
}

}  // namespace farplane::bots
