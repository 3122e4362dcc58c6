#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace farplane::inline system {

// Throws BadInput if the file cannot be read or is larger than `max_bytes`.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

// The same, without a leading UTF-8 byte order mark.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path, std::size_t max_bytes);

enum class Readers { anyone, owner };

// Replaces a file in one step, creating the folders above it: a crash leaves the old contents or the new. A device or
// a pipe, such as /dev/stdout, is written to instead. Throws Failure.
void write_file(const std::filesystem::path& path, std::string_view contents, Readers readers = Readers::anyone);

// Writes a file in one step, unless there is one already: then it changes nothing and returns false. Of several
// processes that try at once, exactly one succeeds, and none sees the file half written. Throws Failure.
[[nodiscard]] bool create_file(const std::filesystem::path& path, std::string_view contents,
                               Readers readers = Readers::anyone);

[[nodiscard]] inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

[[nodiscard]] inline std::string_view chars_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace farplane::inline system
