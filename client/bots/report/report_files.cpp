#include "client/bots/report/report_files.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"

namespace farplane::bots {
namespace {

namespace fs = std::filesystem;

// Returns the error, if there was one.
std::optional<std::string> try_to_write(const fs::path& file, std::string_view text) {
    try {
        write_file(file, text);
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        return error.what();
    }
}

}  // namespace

std::vector<fs::path> fallbacks_for(const fs::path& file, std::uint32_t run) {
    const fs::path standard_output = "/dev/stdout";
    const std::string name = fmt::format("{:08x}-{}", run, file.filename().string());
    try {
        return {data_folder() / "reports" / name, standard_output};
    } catch (const std::runtime_error&) {
        return {standard_output};  // The user has no home folder.
    }
}

SaveResult save_report(std::string_view text, const fs::path& file, std::span<const fs::path> fallbacks) {
    const std::optional<std::string> error = try_to_write(file, text);
    if (!error) return {.saved = true};
    for (const fs::path& fallback : fallbacks) {
        if (try_to_write(fallback, text)) continue;
        return {.saved = true, .notice = fmt::format("{}, so the report went to {}", *error, fallback.string())};
    }
    return {.notice = fmt::format("{}, and there was nowhere else to put the report", *error)};
}

}  // namespace farplane::bots
