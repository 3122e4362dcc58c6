#pragma once

#include <filesystem>
#include <optional>

// What folders.cpp asks of each system.
namespace farplane::inline system {

enum class UserFolder { config, data, cache };

// Each is nothing if the user has no home.
[[nodiscard]] std::optional<std::filesystem::path> home_folder();
[[nodiscard]] std::optional<std::filesystem::path> usual_folder(UserFolder kind);

[[nodiscard]] std::filesystem::path running_program();

}  // namespace farplane::inline system
