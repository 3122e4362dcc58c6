#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/reading.hpp"
#include "client/bots/report/report.hpp"

namespace farplane::bots {

// Tells from a run's readings when a server has stopped serving, and when all of them are gone for good. Times are
// from the start of the run.
class OutageWatch {
public:
    // The report must outlive it, and have each reading before this does.
    explicit OutageWatch(const Report& report) : report_(report), outages_(report.servers.size()) {}

    void observe(const Reading& latest, Duration at);

    // What became of the bots that were waiting for an answer at the `last` reading.
    void observe_leaving(const Period& outcome, const Reading& last, Duration at);

    // An outage of each server that has had bots, if none of them has any now.
    void require_bots(const Reading& latest, Duration at);

    // The first of each server since `forget`.
    [[nodiscard]] std::vector<std::string> outages() const;
    void forget();

    // Every bot has lost its session, and for some seconds none has got back in.
    [[nodiscard]] bool are_all_gone(Duration at) const;

private:
    void record(std::size_t server, std::string_view what, Duration at);

    const Report& report_;
    std::vector<std::optional<std::string>> outages_;  // for each server
    Duration last_served_{};
    bool has_lost_all_ = false;
};

}  // namespace farplane::bots
