#pragma once

#include <memory>

#include "shared/replay/record.hpp"
#include "shared/replay/replay_summary.hpp"
#include "shared/sim/rules.hpp"

// The records that set the scene. They hold what a watcher needs, and not what only the simulation reads, which comes
// back as zero. The readers throw Damage.

namespace farplane::replay {

// The summary's server name, date, mode and arena.
[[nodiscard]] Bytes write_about(const ReplaySummary& summary);
void read_about(const Bytes& record, ReplaySummary& summary);

[[nodiscard]] Bytes write_content(const Content& content);
[[nodiscard]] std::shared_ptr<const Content> read_content(const Bytes& record);

// Every asteroid is in it, so that no later version has to place them as this one did.
[[nodiscard]] Bytes write_round(const Rules& rules);
[[nodiscard]] std::shared_ptr<const Rules> read_round(const Bytes& record, std::shared_ptr<const Content> content);

}  // namespace farplane::replay
