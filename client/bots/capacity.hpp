#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/threshold.hpp"

namespace farplane::bots {

// What kept the load from going higher. `none` is the search's own upper bound, or an interruption.
enum class Limit : std::uint8_t { none, configured, overload, generator };
inline constexpr std::array<std::string_view, 4> limit_names{"none", "configured", "overload", "generator"};

// One step of a search.
struct Trial {
    std::size_t asked = 0;
    std::size_t playing = 0;      // at its end, or between two sessions
    DisconnectsByCause refusals;  // while the bots were joining, too
    Period held;                  // once they had
};

struct Capacity {
    std::size_t players = 0;
    Limit limit = Limit::none;
    std::string why;
    Period at_capacity;
};

// They do not depend on the distance to the server.
[[nodiscard]] std::vector<Threshold> default_capacity_thresholds();

// Doubles the load until a trial fails, then halves the gap until it is within 5%.
class CapacitySearch {
public:
    CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host);

    // The number of bots to try, until the search is over.
    [[nodiscard]] std::optional<std::size_t> next() const;

    // Returns why the trial failed, or nothing.
    std::string judge(const Trial& trial);

    [[nodiscard]] const Capacity& result() const { return result_; }

private:
    [[nodiscard]] std::string broken_threshold(const Period& period) const;

    std::size_t most_;
    std::vector<Threshold> thresholds_;
    std::string own_host_;
    std::optional<std::size_t> least_failed_;
    Capacity result_;
};

}  // namespace farplane::bots
