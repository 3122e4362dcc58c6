#include "shared/system/folders.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "shared/system/error.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* below_home) {
    if (const char* set = std::getenv(variable); set && fs::path(set).is_absolute()) return fs::path(set) / "farplane";
    if (const char* home = std::getenv("HOME"); home && *home) return fs::path(home) / below_home / "farplane";
    throw Failure(fmt::format("there is no folder for the user's files: set HOME or {}", variable));
}

}  // namespace

fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

fs::path expand_home(const fs::path& path) {
    if (!path.string().starts_with("~/")) return path;
    if (const char* home = std::getenv("HOME"); home && *home) return home + path.string().substr(1);
    throw BadInput(fmt::format("{}: HOME is not set, so give the whole path", path.string()));
}

fs::path assets_folder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/farplane"; }

}  // namespace farplane::inline system
