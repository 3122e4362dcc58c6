#pragma once

#include <optional>
#include <string>

#include "client/bots/plan/scenario.hpp"
#include "client/bots/report/report.hpp"
#include "client/bots/run/process.hpp"
#include "shared/net/invitation.hpp"

namespace farplane::bots {

struct LoadTest {
    net::Invitation server;
    std::string password;
    std::uint64_t seed = 1;
    std::optional<std::size_t> threads;  // without it, one for each 256 bots, as far as there are cores
    std::optional<Date> start_at;
    Scenario scenario;

    // Instead of playing the stages, searches up to their peak, and holds each load for the first one's duration.
    bool find_capacity = false;
};

// Runs the test on real sockets and threads, until its end or Ctrl-C.
[[nodiscard]] Report run_load_test(const LoadTest& test, Console& console);

}  // namespace farplane::bots
