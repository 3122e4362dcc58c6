#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace farplane::tools {

// STEM.png, or else STEM-2.png and so on. A file whose name the user did not choose must never replace another.
[[nodiscard]] inline std::filesystem::path unused_name(const std::filesystem::path& stem, std::string_view extension) {
    std::filesystem::path name = stem.string() + std::string(extension);
    std::error_code unreadable;  // then writing it fails too, and says why
    for (int copy = 2; exists(name, unreadable); ++copy) {
        name = stem.string() + "-" + std::to_string(copy) + std::string(extension);
    }
    return name;
}

}  // namespace farplane::tools
