#include "shared/system/folders.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <initializer_list>
#include <optional>

#include "shared/system/error.hpp"
#include "shared/system/system_folders.hpp"

namespace farplane::inline system {
namespace {

namespace fs = std::filesystem;

fs::path user_folder(UserFolder kind, const char* variable) {
    if (const char* set = std::getenv(variable); set && fs::path(set).is_absolute()) return fs::path(set) / "farplane";
    if (const std::optional<fs::path> usual = usual_folder(kind)) return *usual;
    throw Failure(fmt::format("there is no folder for the user's files: set HOME or {}", variable));
}

std::optional<fs::path> find_assets() {
    const fs::path program_folder = running_program().parent_path();
    for (const fs::path& top : {program_folder, program_folder.parent_path()}) {
        std::error_code absent;
        if (fs::is_directory(top / "share" / "farplane", absent)) return top / "share" / "farplane";
    }
    return std::nullopt;
}

}  // namespace

fs::path config_folder() { return user_folder(UserFolder::config, "XDG_CONFIG_HOME"); }
fs::path data_folder() { return user_folder(UserFolder::data, "XDG_DATA_HOME"); }
fs::path cache_folder() { return user_folder(UserFolder::cache, "XDG_CACHE_HOME"); }

fs::path expand_home(const fs::path& path) {
    if (!path.generic_string().starts_with("~/")) return path;
    if (std::optional<fs::path> home = home_folder()) return home->concat(path.string().substr(1));
    throw BadInput(fmt::format("{}: HOME is not set, so give the whole path", path.string()));
}

fs::path assets_folder() {
    if (const std::optional<fs::path> found = find_assets()) return *found;
    throw Failure(fmt::format("the folder share/farplane is neither in {} nor beside it: unpack the whole archive",
                              running_program().parent_path().string()));
}

fs::path unifont_file() {
    const std::optional<fs::path> assets = find_assets();
    std::error_code absent;
    if (assets && fs::exists(*assets / "unifont.hex", absent)) return *assets / "unifont.hex";
    return "/usr/share/unifont/unifont.hex";
}

}  // namespace farplane::inline system
