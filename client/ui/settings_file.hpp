#pragma once

#include <filesystem>

#include "client/ui/settings.hpp"

namespace farplane::ui {

// The defaults where there is no file, or for keys that it leaves out. Throws BadInput, naming the file and the line.
[[nodiscard]] Settings load_settings(const std::filesystem::path& file);

// Throws BadInput rather than replace a file that does not load, and Failure if it cannot write.
void save_settings(const std::filesystem::path& file, const Settings& settings);

}  // namespace farplane::ui
