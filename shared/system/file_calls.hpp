#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "shared/system/files.hpp"

// The calls on files that the standard library lacks, or makes differently on each system. Most code wants files.hpp,
// which is built on these. Each throws std::system_error, unless it returns an error code.
namespace farplane::inline system {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

[[nodiscard]] File open_to_read(const std::filesystem::path& path);

// Fails with file_exists rather than overwrite one. If it is to take the place of a file that its owner has made
// private, it is private too.
[[nodiscard]] File open_new_file(const std::filesystem::path& path, Readers readers = Readers::anyone,
                                 const std::filesystem::path& in_place_of = {});

// Keeps other users from a file that exists. It does nothing if it cannot, as on a read-only disk.
void make_private(const std::filesystem::path& path);

// A device or a pipe, which is written to and never replaced. /dev/stdout and /dev/stderr are such on every system.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);
[[nodiscard]] File open_stream(const std::filesystem::path& path);

// Returns once all that has been flushed is on the disk.
void sync_to_disk(const File& file);

// Each is one step, even after a crash. The second returns false, and changes nothing, if `to` exists.
void rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
[[nodiscard]] bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);

// Makes the file if there is none.
[[nodiscard]] File open_to_lock(const std::filesystem::path& path);

// Takes the file's advisory lock, until the file is closed. The first returns false if another holds it.
[[nodiscard]] bool try_to_lock(const File& file);
void wait_to_lock(const File& file);

// Why this process may not make files in a folder that exists. It changes nothing.
[[nodiscard]] std::error_code why_cannot_write_in(const std::filesystem::path& folder);

}  // namespace farplane::inline system
