#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "server/log/log.hpp"
#include "shared/bake/report.hpp"
#include "shared/content/library.hpp"

namespace farplane::host {

// The assets and the mods, as a server's start, its check, its reload and the game's menus all read them.
struct ContentReading {
    std::shared_ptr<const content::Library> library;  // only to be played if the report has no error
    bake::Report report;

    void log_warnings(const log::Log& log) const;
};

[[nodiscard]] ContentReading read_content(std::span<const std::filesystem::path> mods);

}  // namespace farplane::host
