#pragma once

#include "server/settings/setting.hpp"
#include "shared/content/library.hpp"

namespace farplane::settings {

// What the program was started with. Only the files are read again on a reload.
struct SettingSources {
    std::optional<std::filesystem::path> file;
    std::map<std::string, std::string> variables;           // FARPLANE_*, by their whole names.
    std::map<std::string, std::vector<std::string>> flags;  // By the setting's name.
};

// Flags over variables over the file over the defaults. Throws BadInput, naming the source.
[[nodiscard]] ServerSettings load_settings(const SettingSources& sources);

// Fills in match.rotation. Throws BadInput for an unknown arena or rule set.
void plan_rotation(ServerSettings& settings, const content::Library& library);

// Throws BadInput if the settings contradict each other.
void check_settings(const ServerSettings& settings);

// Gives `wanted` the running values of the settings that need a restart, and returns the names of those that differed.
std::vector<std::string> keep_restart_settings(ServerSettings& wanted, ServerSettings running);

// As a TOML file, with secrets masked and each value's source in a comment.
[[nodiscard]] std::string show_settings(ServerSettings settings);

}  // namespace farplane::settings
