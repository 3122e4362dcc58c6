#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

namespace farplane::tools {

// Notices files that are changed, made or removed, by looking at them when asked.
class FileWatch {
public:
    // From now on. The file need not exist. A folder changes when it gains or loses a file.
    void add(const std::filesystem::path& path);

    // A folder, and everything in it that is not hidden.
    void add_tree(const std::filesystem::path& folder);

    // True once for each change, at the first call that finds it finished: a file is seldom written in one step.
    [[nodiscard]] bool poll();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& path);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool is_changing_ = false;
};

}  // namespace farplane::tools
