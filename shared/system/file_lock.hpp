#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "shared/system/file_calls.hpp"

namespace farplane::inline system {

// An advisory lock: it keeps out only those who ask for the same lock, in this process or another. It is held until it
// is destroyed or its process dies. Lock a file kept for the purpose, such as "bans.lock": write_file replaces a file,
// and a lock would stay with the old one.
class FileLock {
public:
    // Both make the file and the folders above it if need be, and throw Failure if they cannot.

    // Gives nothing if another holds the lock.
    [[nodiscard]] static std::optional<FileLock> try_lock(const std::filesystem::path& file);

    // Blocks for as long as another holds it.
    [[nodiscard]] static FileLock wait_for(const std::filesystem::path& file);

private:
    explicit FileLock(File locked) : file_(std::move(locked)) {}

    File file_;
};

}  // namespace farplane::inline system
