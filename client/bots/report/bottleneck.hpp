#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "client/bots/measure/time_series.hpp"

// Works out from a run's figures what there was too little of.

namespace farplane::bots {

enum class Resource : std::uint8_t { cpu, bandwidth, generator, seats };
inline constexpr std::array<std::string_view, 4> resource_names{"cpu", "bandwidth", "generator", "seats"};

struct Bottleneck {
    Resource resource{};
    std::string evidence;               // the figures that show it
    std::size_t playing = 0;            // at the time
    std::optional<Duration> at;         // if it began at one moment of the run
    std::optional<std::size_t> server;  // if it shows in only one server of a fleet
};

// The shares of lost snapshots and of limited links that the bots' simulated links may account for.
struct SimulatedTrouble {
    double loss = 0;
    double limited = 0;
};

// Beyond what is simulated, this share of either is more than an ordinary network causes.
inline constexpr double tolerated_trouble = 0.05;

// Such as "the server's CPU".
[[nodiscard]] std::string_view title_of(Resource resource);

// What ran short in the period as a whole, or else on one of its servers.
[[nodiscard]] std::optional<Bottleneck> bottleneck_in(const Period& period, const SimulatedTrouble& simulated);

// The first that lasted for some seconds, or else that of the whole run.
[[nodiscard]] std::optional<Bottleneck> first_bottleneck(const TimeSeries& series, const Period& total,
                                                         const SimulatedTrouble& simulated);

}  // namespace farplane::bots
