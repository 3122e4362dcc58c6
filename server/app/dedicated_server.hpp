#pragma once

#include "server/settings/load_settings.hpp"

namespace farplane::app {

// Serves until a signal, a drain or the set duration ends it. Throws BadInput or Failure if it cannot start.
void run_dedicated_server(const settings::SettingSources& sources);

// Throws for whatever would stop a start, but for a port that is taken, and otherwise returns the settings. It changes
// nothing on the disk.
[[nodiscard]] std::string check_configuration(const settings::SettingSources& sources);

}  // namespace farplane::app
