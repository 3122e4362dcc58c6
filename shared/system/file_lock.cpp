#include "shared/system/file_lock.hpp"

#include <fmt/format.h>

#include <system_error>

#include "shared/system/error.hpp"

namespace farplane::inline system {
namespace {

// Null if another holds the lock, which `lock` says by returning false.
File open_and_lock(const std::filesystem::path& path, const auto& lock) {
    try {
        if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
        File file = open_to_lock(path);
        if (!lock(file)) file.reset();
        return file;
    } catch (const std::system_error& error) {
        throw Failure(fmt::format("{}: cannot lock: {}", path.string(), error.code().message()));
    }
}

}  // namespace

std::optional<FileLock> FileLock::try_lock(const std::filesystem::path& file) {
    File locked = open_and_lock(file, try_to_lock);
    return locked ? std::optional(FileLock(std::move(locked))) : std::nullopt;
}

FileLock FileLock::wait_for(const std::filesystem::path& file) {
    return FileLock(open_and_lock(file, [](const File& opened) {
        wait_to_lock(opened);
        return true;
    }));
}

}  // namespace farplane::inline system
