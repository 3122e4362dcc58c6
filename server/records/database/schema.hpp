#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "server/log/log.hpp"
#include "server/records/database/sqlite.hpp"

namespace farplane::records {

// Opens the records in a folder that any number of servers may share, and makes them if need be. Throws Failure, also
// for a file that is damaged or of a later version, which it leaves as it is.
[[nodiscard]] Database open_database(const std::filesystem::path& folder);

// The same, but where there are no records it makes none.
[[nodiscard]] std::optional<Database> open_existing_database(const std::filesystem::path& folder);

// Servers take turns with it at whatever SQLite's own locks do not cover.
[[nodiscard]] inline std::filesystem::path lock_file_in(const std::filesystem::path& folder) {
    return folder / "records.lock";
}

// The database keeps times as seconds since 1970.
[[nodiscard]] inline std::int64_t to_column(log::WallTime time) {
    return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
}

[[nodiscard]] inline log::WallTime time_from_column(std::int64_t seconds) {
    return log::WallTime(std::chrono::seconds(seconds));
}

}  // namespace farplane::records
