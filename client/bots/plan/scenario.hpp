#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/bots/measure/threshold.hpp"
#include "shared/net/emulation/link_model.hpp"
#include "shared/net/transport.hpp"
#include "shared/pilot/pilot.hpp"

namespace farplane::bots {

inline constexpr std::size_t max_bots = 10'000;

enum class Behaviour : std::uint8_t { fight, crowd, roam, idle, churn };
inline constexpr std::array<std::string_view, 5> behaviour_names{"fight", "crowd", "roam", "idle", "churn"};

// One kind of bot.
struct Group {
    std::string name = "all";  // groups of one name are counted together
    double weight = 1;
    Behaviour behaviour = Behaviour::fight;
    pilot::Skill skill = pilot::Skill::veteran;
    net::LinkConditions link;
    Duration stay = std::chrono::seconds(10);  // how long a churning bot plays, on average
    bool download = false;                     // fetches the content itself, as a new player would
    double light = 0;                          // the share of its bots that decode nothing but their own ships
};

struct LoadStage {
    std::string name;
    std::size_t count = 0;
    Duration duration{};           // the ramp included
    std::optional<Duration> ramp;  // from the count before; without one, 250 bots a second
    Duration chat_every{};         // for each bot, on average; 0 is never
    std::vector<std::string> say;  // each bot says these in turn, a second apart
    bool reconnect = false;        // every bot loses its link as the stage begins
};

struct Scenario {
    std::string name;
    std::vector<Group> groups;      // never empty
    std::vector<LoadStage> stages;  // never empty
    std::vector<Threshold> thresholds;
    bool aborts_on_fail = false;  // the run stops once it cannot pass
};

// A file, or the name of one that comes with the program. Each group starts from `base`. Throws BadInput.
[[nodiscard]] Scenario load_scenario(const std::filesystem::path& file_or_name, const Group& base);

// Throws BadInput if the threshold names a group or a stage that the scenario lacks.
void check_names(const Threshold& threshold, const Scenario& scenario);

// Whether a run keeps each group's figures for each stage. With very many of both, its report would be too large.
[[nodiscard]] bool keeps_groups_by_stage(const Scenario& scenario);

[[nodiscard]] std::size_t peak_count(const Scenario& scenario);

// Both keep the stages in proportion.
void scale_count(Scenario& scenario, std::size_t peak);
void scale_duration(Scenario& scenario, Duration total);

// How long the stage takes to go from `count_before` bots to its own count.
[[nodiscard]] Duration ramp_of(const LoadStage& stage, std::size_t count_before);

}  // namespace farplane::bots
