#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/app/game_options.hpp"
#include "client/ui/settings.hpp"

namespace farplane::app {

// The settings file, and the flags that stand in for some settings during one run without being saved.
class SavedSettings {
public:
    // A file that does not load gives the defaults and a problem(), and is never written.
    SavedSettings(std::filesystem::path file, const GameOptions& options);

    // With the flags applied.
    [[nodiscard]] const ui::Settings& at_start() const { return at_start_; }
    [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }

    // Puts what has changed since the last save into the file as it is now, which another copy of the game may have
    // written. Does nothing in a headless run. Throws as save_settings does, and tries again on the next call.
    void save(const ui::Settings& settings);

private:
    std::filesystem::path file_;
    bool writes_;
    ui::Settings at_start_;
    ui::Settings last_saved_;
    std::optional<std::string> problem_;
};

}  // namespace farplane::app
