#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/plan/fleet.hpp"
#include "client/bots/plan/scenario.hpp"
#include "client/bots/report/report.hpp"
#include "client/bots/run/process.hpp"

namespace farplane::bots {

struct LoadTest {
    std::vector<FleetServer> servers;  // never empty
    std::string password;
    std::uint64_t seed = 1;
    std::size_t largest_party = 1;
    std::optional<std::size_t> threads;  // without it, one for each 256 bots, as far as there are cores
    std::optional<Date> start_at;
    Scenario scenario;

    // Instead of playing the stages, searches up to their peak, and holds each load for the first one's duration.
    bool find_capacity = false;

    std::optional<net::Address> metrics_address;  // to serve the live figures at

    // Those that share the run's bots, with this one among them. Empty if it is alone.
    std::vector<net::HostAndPort> generators;
    std::size_t own_generator = 0;
};

// Runs the test on real sockets and threads, until its end or Ctrl-C.
[[nodiscard]] Report run_load_test(const LoadTest& test, Console& console);

}  // namespace farplane::bots
