#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/replay/chunk_file.hpp"
#include "shared/replay/replay_writer.hpp"

namespace farplane::replay {

// The file or the folder that a recording goes to, kept within its size limit. After the constructor, trouble is logged
// and ends the current file.
class Store {
public:
    // Throws BadInput.
    explicit Store(RecordSettings settings);

    [[nodiscard]] bool is_folder() const { return is_folder_; }

    // For a folder. Only files that were named here, and not renamed since, are ever deleted.
    void begin_file(const std::string& stem);

    // Does nothing between files.
    void write(const Chunk& chunk);

    void give_up(std::string_view why);

private:
    void open_in_folder(const std::string& stem);
    bool make_room(std::uint64_t bytes);
    void log(const std::string& line, bool trouble = false) const;

    RecordSettings settings_;
    bool is_folder_;
    std::filesystem::path path_;
    std::optional<ChunkWriter> file_;
    std::vector<std::pair<std::filesystem::path, std::uint64_t>> older_;  // with their sizes, the oldest last
    std::uint64_t older_bytes_ = 0;
};

// "2027-01-31_214500_teams_belt", in UTC.
[[nodiscard]] std::string file_stem(std::chrono::sys_seconds recorded, const Rules& rules);

}  // namespace farplane::replay
