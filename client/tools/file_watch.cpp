#include "client/tools/file_watch.hpp"

#include <utility>

namespace farplane::tools {

namespace fs = std::filesystem;

// Whatever cannot be read has one stamp, which no real file has.
FileWatch::Stamp FileWatch::stamp_of(const fs::path& path) {
    std::error_code ignored;
    return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

void FileWatch::add(const fs::path& path) { stamps_.try_emplace(path, stamp_of(path)); }

void FileWatch::add_tree(const fs::path& folder) {
    constexpr int deepest = 3;  // as in meshes/pack/textures/atlas.png
    add(folder);
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const bool is_hidden = entry->path().filename().u8string().starts_with(u8'.');
        if (!is_hidden) add(entry->path());
        if (is_hidden || entry.depth() == deepest) entry.disable_recursion_pending();
    }
}

bool FileWatch::poll() {
    bool differs = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        differs = differs || now != stamp;
        stamp = now;
    }
    return std::exchange(is_changing_, differs) && !differs;
}

}  // namespace farplane::tools
