#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "client/bots/measure/server_scrape.hpp"

namespace farplane::bots {

// Fetches each server's metrics once a second, on a thread of its own. A fetch that fails leaves a gap, which the next
// one that works fills.
class ServerWatcher {
public:
    // Throws Failure, with the cure, unless each can be fetched now.
    explicit ServerWatcher(const std::vector<std::string>& urls);

    // Call it once, as the run begins.
    void start();

    // For each server, what it has done since the last call.
    [[nodiscard]] std::vector<ServerCounts> take();

private:
    void watch(const std::stop_token& stop);

    std::vector<std::string> urls_;
    std::mutex mutex_;
    std::vector<ServerCounts> untaken_;
    std::jthread thread_;
};

}  // namespace farplane::bots
