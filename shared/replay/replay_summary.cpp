#include "shared/replay/replay_summary.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "shared/replay/replay_index.hpp"

namespace farplane::replay {

namespace fs = std::filesystem;

ReplaySummary summarise_replay(const fs::path& file) {
    ChunkReader reader(file);
    return read_index(reader, file).summary;
}

std::vector<fs::path> list_replays(const fs::path& folder) {
    std::vector<std::pair<fs::file_time_type, fs::path>> found;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (entry.path().extension() == replay_extension && entry.is_regular_file(error)) {
            found.emplace_back(entry.last_write_time(error), entry.path());
        }
    }
    std::ranges::sort(found, std::greater());

    std::vector<fs::path> files;
    files.reserve(found.size());
    for (auto& [written, file] : found) files.push_back(std::move(file));
    return files;
}

}  // namespace farplane::replay
