#include "server/host/read_content.hpp"

#include <utility>

#include "server/script/check_modes.hpp"
#include "shared/bake/baker.hpp"

namespace farplane::host {

void ContentReading::log_warnings(const log::Log& log) const {
    for (const std::string& line : report.warnings) log.warning("content", {{"what", line}});
}

ContentReading read_content(std::span<const std::filesystem::path> mods) {
    ContentReading reading;
    reading.library = std::make_shared<const content::Library>(bake::bake_library(mods, reading.report));
    if (!reading.library->pack) return reading;
    for (std::string& line : script::check_scripts(reading.library->content()))
        reading.report.add_error(std::move(line));
    return reading;
}

}  // namespace farplane::host
