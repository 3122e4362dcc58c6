#pragma once

#include <filesystem>
#include <string>

namespace farplane::tools {

// STEM.png, or else STEM-2.png and so on. A file whose name the user did not choose must never replace another.
[[nodiscard]] inline std::filesystem::path unused_picture_name(const std::filesystem::path& stem) {
    std::filesystem::path name = stem.string() + ".png";
    for (int copy = 2; exists(name); ++copy) name = stem.string() + "-" + std::to_string(copy) + ".png";
    return name;
}

}  // namespace farplane::tools
