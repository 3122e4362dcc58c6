#pragma once

#include <filesystem>
#include <vector>

#include "client/tools/file_watch.hpp"
#include "client/tools/subject.hpp"

namespace farplane::tools {

// Reads what `farplane view` was asked for, and watches the files that it comes from.
class SubjectLoader {
public:
    // The target is a mesh file, a TOML file in a mod, or the name of something in the content.
    SubjectLoader(std::filesystem::path target, std::vector<std::filesystem::path> mods);

    // Throws BadInput.
    [[nodiscard]] Subject load();

    // Call it a few times a second.
    [[nodiscard]] bool should_reload() { return watch_.poll(); }

private:
    [[nodiscard]] Subject load_bare_mesh();
    [[nodiscard]] Subject load_from_content();

    std::filesystem::path target_;
    std::vector<std::filesystem::path> mods_;
    FileWatch watch_;
};

}  // namespace farplane::tools
