#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farplane::bots {

// Where a report goes if `file` cannot be written after all: the user's data folder, and then standard output. A run
// may have taken hours, so its report is never thrown away.
[[nodiscard]] std::vector<std::filesystem::path> fallbacks_for(const std::filesystem::path& file, std::uint32_t run);

struct SaveResult {
    bool saved = false;
    std::optional<std::string> notice;  // unless it went where the user asked
};

// Writes to `file`, or else to the first of the fallbacks that works.
[[nodiscard]] SaveResult save_report(std::string_view text, const std::filesystem::path& file,
                                     std::span<const std::filesystem::path> fallbacks);

}  // namespace farplane::bots
