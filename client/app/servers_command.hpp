#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "shared/system/error.hpp"

namespace farplane::app {

// The command line of `farplane servers`.
struct ServersOptions {
    std::vector<std::string> directories;  // without any, the sources are those of the player's browser
    bool lan = false;
    std::filesystem::path json;
};

// Prints what the browser would show, with no filter. A source that fails is a line on stderr, and fails the command
// only if no server was found.
[[nodiscard]] ExitCode list_servers(const ServersOptions& options);

}  // namespace farplane::app
