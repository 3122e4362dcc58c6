#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "client/render/framebuffer.hpp"
#include "shared/replay/replay_summary.hpp"

// What the pages know of replays and videos, and what they can ask of Game for them.

namespace farplane::ui {

// How much of a live match one key saves.
inline constexpr std::chrono::seconds clip_length{30};

struct ReplayListing {
    std::filesystem::path file;
    std::optional<replay::ReplaySummary> summary;
    std::string problem;     // if there is no summary
    bool is_recent = false;  // it will be deleted in its turn, unless the player keeps it
};

// The replay that is being watched.
struct OpenReplay {
    std::filesystem::path file;
    bool is_recent = false;
    const replay::ReplaySummary* summary = nullptr;
    Duration position{};
    std::string pilot_in_view;  // empty if the camera is on nobody
    bool is_directed = false;   // by the automatic camera
};

struct ExportStatus {
    double done = 0;      // from 0 to 1
    std::string outcome;  // for the player; empty until it has ended
};

struct SaveClip {};

struct KeepReplay {
    std::filesystem::path file;
};

struct ExportVideo {
    std::filesystem::path replay;
    Duration at{};
    Duration duration{};
    render::Size size;
    std::string follow;  // a pilot; empty for the director
};

struct CancelExport {};

}  // namespace farplane::ui
