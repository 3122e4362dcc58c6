#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "shared/replay/chunk_file.hpp"
#include "shared/replay/recent_chunks.hpp"
#include "shared/replay/replay_writer.hpp"

namespace farplane::replay {

// The file or the folder that a recording goes to, kept within its size limit. Trouble is logged and ends the current
// file.
class Store {
public:
    // Throws BadInput if the path is of a single file, and that exists or is not allowed.
    explicit Store(RecordSettings settings);

    [[nodiscard]] bool is_folder() const { return is_folder_; }

    // The file that is being written, if any is. Unlike the rest, any thread may call it.
    [[nodiscard]] std::optional<std::filesystem::path> open_file() const;

    // For a folder. Only files that were named here, and not renamed since, are ever deleted.
    void begin_file(const std::string& stem);

    // Between files, a chunk is only held for a clip.
    void write(const Chunk& chunk);

    // Writes the latest play to a new file, and gives its length. Throws Failure.
    Duration save_clip(const std::filesystem::path& file, const Bytes& about) const;

    // Ends the file, and deletes it if there is nothing in it to watch.
    void give_up(std::string_view why);

private:
    struct OlderFile {
        std::uint64_t serial = 0;
        std::filesystem::path path;
        std::uint64_t bytes = 0;
    };

    void begin_single_file();
    void list_older_files();
    void open_in_folder(const std::string& stem);
    void open(const std::filesystem::path& path);
    void close();
    void delete_oldest();
    bool make_room(std::uint64_t bytes);
    void log(const std::string& line, bool trouble = false) const;

    RecordSettings settings_;
    bool is_folder_;  // or there is no path, and each round's file is left unwritten
    RecentChunks recent_;
    mutable std::mutex path_mutex_;  // Held to change `path_`, and to read it from another thread.
    std::filesystem::path path_;     // Empty between files.
    std::optional<ChunkWriter> file_;
    bool holds_ticks_ = false;
    std::vector<OlderFile> older_;  // The oldest is last.
    std::uint64_t older_bytes_ = 0;
};

// The stem that begin_file was given for a file. Nothing if the file was named otherwise, or has been renamed.
[[nodiscard]] std::optional<std::string> stem_given_to(const std::filesystem::path& file);

// "2027-01-31_214500_teams_belt", in UTC.
[[nodiscard]] std::string file_stem(std::chrono::sys_seconds recorded, const sim::Rules& rules);

}  // namespace farplane::replay
