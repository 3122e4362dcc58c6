#pragma once

#include <filesystem>
#include <optional>
#include <utility>

namespace farplane {

// Held by one holder at a time, until it is destroyed or its process dies.
class FileLock {
public:
    // Makes the file if need be. Nothing if another holds it. Throws Failure.
    [[nodiscard]] static std::optional<FileLock> try_lock(const std::filesystem::path& file);

    FileLock(FileLock&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileLock& operator=(FileLock&&) = delete;
    ~FileLock();

private:
    explicit FileLock(int descriptor) : descriptor_(descriptor) {}

    int descriptor_;
};

}  // namespace farplane
