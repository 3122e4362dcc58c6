#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "client/bots/measure/reading.hpp"
#include "client/bots/report/report.hpp"

namespace farplane::bots {

// A run's figures so far, for Prometheus. They are of this generator's own bots, so that a query can add those of
// several. Any thread may use it.
class LiveMetrics {
public:
    // Every series exists from the start, at zero, so that a rate over it misses nothing.
    LiveMetrics(const std::vector<std::string>& groups, std::vector<std::string> servers);

    void publish(const Reading& own, const Report& so_far, std::size_t wanted);

    // In Prometheus' text format.
    [[nodiscard]] std::string text() const;

private:
    mutable std::mutex mutex_;
    std::vector<std::string> servers_;
    Period total_;
    Reading latest_;
    std::size_t wanted_ = 0;
    std::string stage_;
    std::vector<Check> checks_;
};

}  // namespace farplane::bots
