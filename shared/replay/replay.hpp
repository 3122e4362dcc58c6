#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "shared/replay/replay_summary.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::replay {

// Plays a recording, holding a few seconds of it in memory at a time. It reads no clock.
// A file that is no replay, is from a newer version or is damaged throws BadInput: from the constructor, or from the
// seek or advance that reaches the damage. After that, the Sight stays as it was and a seek elsewhere works.
class Replay {
public:
    // Opens at the start.
    explicit Replay(const std::filesystem::path& file);
    ~Replay();

    [[nodiscard]] const ReplaySummary& summary() const;
    [[nodiscard]] Duration position() const;
    [[nodiscard]] bool at_end() const { return position() >= summary().length; }

    // Jumps, and reports no events or chat. Both calls stop at the ends.
    void seek(Duration to);

    // Plays on, and reports every event and line that it passes. Zero, for a pause, reports none.
    void advance(Duration by);

    // The whole world at the position, with no own ship. Valid until the next seek or advance.
    [[nodiscard]] const sight::Sight& sight() const;
    [[nodiscard]] const std::vector<sight::ChatLine>& chat() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace farplane::replay
