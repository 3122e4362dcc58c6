#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/threshold.hpp"
#include "client/bots/report/bottleneck.hpp"

namespace farplane::bots {

// What kept the load from going higher. `none` is the search's own upper bound, or an interruption.
enum class Limit : std::uint8_t { none, configured, overload, generator };
inline constexpr std::array<std::string_view, 4> limit_names{"none", "configured", "overload", "generator"};

// The names under which a report lists a search's trials as its stages.
inline constexpr std::string_view trial_held = "held";
inline constexpr std::string_view trial_failed = "did not hold";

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
    std::optional<Bottleneck> bottleneck;  // of the lowest load that failed
};

// Doubles the load until a trial fails. Then it bisects between the highest load that held and the lowest that failed,
// until they are within 5%. A short trial can be lucky or unlucky, so it then verifies each of the two with a long one.
// If either comes out the other way, the search goes on from there.
class CapacitySearch {
public:
    CapacitySearch(std::size_t most, std::vector<Threshold> thresholds, std::string own_host,
                   SimulatedTrouble simulated = {});

    // The number of bots to try, until the search is over.
    [[nodiscard]] std::optional<std::size_t> next() const;

    // Whether that trial is to be a long one.
    [[nodiscard]] bool is_verifying() const { return !next_new_load(); }

    // Returns why the trial failed, or nothing.
    std::optional<std::string> judge(const Trial& trial);

    [[nodiscard]] Capacity result() const;

private:
    struct Held {
        Period period;
        bool is_verified = false;
    };

    struct Failed {
        Limit limit{};
        std::string why;
        std::optional<Bottleneck> bottleneck;
        bool is_verified = false;
    };

    [[nodiscard]] std::size_t highest_held() const { return held_.empty() ? 0 : held_.rbegin()->first; }
    [[nodiscard]] std::optional<std::size_t> next_new_load() const;
    void accept(std::size_t players, Held held);
    std::string reject(std::size_t players, const Trial& trial, Failed failed);
    [[nodiscard]] std::optional<std::string> overload_in(const Trial& trial) const;

    std::size_t most_;
    std::vector<Threshold> thresholds_;
    std::string own_host_;
    SimulatedTrouble simulated_;

    // By their loads. The latest trial overrules any that it contradicts, so all that held are below all that failed.
    std::map<std::size_t, Held> held_;
    std::map<std::size_t, Failed> failed_;
    int long_trials_ = 0;
};

}  // namespace farplane::bots
