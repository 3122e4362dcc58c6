#pragma once

#include <string>
#include <vector>

#include "server/settings/setting.hpp"

// An override is a value that the `set` command has put over the one from the file, a variable or a flag. In each
// function, `setting` is one of settings_of(settings).
namespace farplane::settings {

// Throws BadInput for a bad value.
void override_setting(ServerSettings& settings, const Setting& setting, const std::string& value);

// Puts back the loaded value. False if there was no override.
bool drop_override(ServerSettings& settings, const Setting& setting);

// The names of the settings.
struct CarriedOverrides {
    std::vector<std::string> kept;
    std::vector<std::string> replaced;
};

// Carries the running server's overrides into settings that were just loaded. The later wish wins: an override is kept
// unless the loaded value has changed since it was made.
CarriedOverrides carry_overrides(ServerSettings& loaded, ServerSettings running);

}  // namespace farplane::settings
