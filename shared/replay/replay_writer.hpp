#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>

#include "shared/sight/sight.hpp"
#include "shared/system/clock.hpp"

namespace farplane::replay {

struct RecordSettings {
    // A new file for the whole match; or, if it is a folder or ends in a slash, where to put one file a round.
    // With none, only clips are written.
    std::filesystem::path path;

    // A folder's oldest recordings are deleted to stay within this, and a file stops at it. 0 is no limit.
    std::uint64_t max_bytes = 0;

    std::string server_name;

    // Takes one line when a file begins or is deleted, and, with `trouble`, when recording stops. The writer's own
    // thread calls it.
    std::function<void(const std::string& line, bool trouble)> log;

    // A folder's oldest recordings are also deleted to leave no more than this many. 0 is no limit.
    std::size_t max_files = 0;

    // Who flies the own ship, in a recording that a game makes.
    std::string pilot;

    // How much of the latest play is held in memory for save_clip.
    Ticks clip_length{};

    [[nodiscard]] bool is_folder() const;

    // Throws BadInput if a single file would replace something. An empty file is nothing to lose.
    void refuse_existing_file() const;
};

// A moment in a recording, as `farplane replay FILE --at TIME` takes it.
struct ReplayPosition {
    std::filesystem::path file;
    Duration at{};
};

// Compresses and writes ticks on a thread of its own, and codes those of a large battle on another. After the
// constructor nothing waits for the disk or throws: trouble with the disk ends the file, and a folder is tried again
// next round.
class ReplayWriter {
public:
    // Throws BadInput if the path is of a single file, and that exists or is not allowed. A full disk is only logged.
    explicit ReplayWriter(RecordSettings settings);

    // Waits until all is written.
    ~ReplayWriter();

    // Comes before a round's first tick.
    void begin_round();

    // The Sight is of the whole world.
    void add_tick(const sight::Sight& sight);

    // It shows with the next tick.
    void add_line(const sight::ChatLine& line);

    // Writes the ticks that it holds, for when no more may come for a while.
    void flush();

    // Writes the latest play as a new replay, of `clip_length` or up to 4 s more. The future gives its length, or
    // throws Failure.
    [[nodiscard]] std::future<Duration> save_clip(const std::filesystem::path& file);

    // Where the last tick went. Nothing if recording has stopped, or the round's file is still being opened.
    [[nodiscard]] std::optional<ReplayPosition> position() const;

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace farplane::replay
