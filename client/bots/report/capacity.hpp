#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/threshold.hpp"

namespace farplane::bots {

// What kept the load from going higher. `none` is the search's own upper bound, or an interruption.
enum class Limit : std::uint8_t { none, configured, overload, generator };
inline constexpr std::array<std::string_view, 4> limit_names{"none", "configured", "overload", "generator"};

// One step of a search.
struct Trial {
    std::size_t asked = 0;
    std::size_t playing = 0;      // at both its start and its end, with those that were churning
    DisconnectsByCause refusals;  // from the ramp on
    Period held;                  // from when the bots had joined
    std::optional<std::string> outage;
};

struct Capacity {
    std::size_t players = 0;
    Limit limit = Limit::none;
    std::string why;
    Period at_capacity;
};

// Doubles the load until a trial fails. Then it bisects between the highest load that held and the lowest that failed,
// until they are within 5%.
class CapacitySearch {
public:
    CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host);

    // The number of bots to try, until the search is over.
    [[nodiscard]] std::optional<std::size_t> next() const;

    // Returns why the trial failed, or nothing.
    std::optional<std::string> judge(const Trial& trial);

    [[nodiscard]] const Capacity& result() const { return result_; }

private:
    void accept(std::size_t players, const Period& held);
    std::string reject(const Trial& trial, std::size_t players, Limit limit, std::string_view why);
    [[nodiscard]] std::optional<std::string> overload_in(const Trial& trial) const;

    std::size_t most_;
    std::vector<Threshold> thresholds_;
    std::string own_host_;
    std::optional<std::size_t> least_failed_;
    Capacity result_;
};

}  // namespace farplane::bots
