#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "shared/sim/ids.hpp"
#include "shared/system/clock.hpp"

namespace farplane::replay {

inline constexpr std::string_view replay_extension = ".fpr";

// A mark for a timeline.
struct ReplayKill {
    Duration at{};
    EntityId killer = EntityId::none;
    EntityId victim = EntityId::none;

    friend bool operator==(const ReplayKill&, const ReplayKill&) = default;
};

// What is known of a replay without playing it. Times count from its start, and all text is clean.
struct ReplaySummary {
    std::string server_name;
    std::chrono::sys_seconds recorded;
    std::string mode;  // the titles of the first round's
    std::string arena;
    std::string pilot;  // whose game recorded it; empty for a server's or a spectator's
    Duration length{};
    std::vector<Duration> round_starts;
    std::vector<ReplayKill> kills;  // in order
    bool cut_short = false;         // by a crash, a full disk or damage, or because it is still being written
};

// Reads the chunks' headers only. Throws BadInput, as Replay does.
[[nodiscard]] ReplaySummary summarise_replay(const std::filesystem::path& file);

// The replays in a folder, the last written first. None if there is no such folder.
[[nodiscard]] std::vector<std::filesystem::path> list_replays(const std::filesystem::path& folder);

}  // namespace farplane::replay
