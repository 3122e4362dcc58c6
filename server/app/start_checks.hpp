#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "server/log/log.hpp"
#include "server/settings/load_settings.hpp"

// What can keep a server with valid settings from starting. These change nothing on the disk.
namespace farplane::app {

inline constexpr std::string_view key_file_name = "server.key";

// The port of Agones' sidecar, if the server runs under Agones. Throws BadInput.
[[nodiscard]] std::optional<std::uint16_t> agones_port();

// Both the start and --check-config call this. Throws BadInput or Failure, and logs what is only worth a warning.
void check_start(const settings::SettingSources& sources, const settings::ServerSettings& settings,
                 const log::Log& log);

// The shipped systemd unit hides some folders and makes most others read-only, which a check from a shell cannot see.
// Throws BadInput if the settings need one of those.
void check_against_shipped_unit(const settings::ServerSettings& settings);

// Whether the shipped unit, as the host has left it, is what would run with this file.
[[nodiscard]] bool is_shipped_units_file(const std::filesystem::path& settings_file);

}  // namespace farplane::app
