#pragma once

#include "server/settings/load_settings.hpp"

namespace farplane {

// Serves until a signal, a drain or the set duration ends it. Throws BadInput or Failure if it cannot start.
void run_dedicated_server(const SettingSources& sources);

// Throws for whatever in the settings, the mods or the ban list would stop a start, and otherwise returns the
// settings. It writes and binds nothing.
[[nodiscard]] std::string check_configuration(const SettingSources& sources);

}  // namespace farplane
