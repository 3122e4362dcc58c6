#include <cstdlib>

#include "shared/system/system_folders.hpp"

namespace farplane::inline system {

std::optional<std::filesystem::path> home_folder() {
    const char* home = std::getenv("HOME");
    if (!home || !*home) return std::nullopt;
    return home;
}

std::optional<std::filesystem::path> usual_folder(UserFolder kind) {
    const std::optional<std::filesystem::path> home = home_folder();
    if (!home) return std::nullopt;
    switch (kind) {
    case UserFolder::config: return *home / ".config/farplane";
    case UserFolder::data: return *home / ".local/share/farplane";
    case UserFolder::cache: return *home / ".cache/farplane";
    }
    return std::nullopt;
}

std::filesystem::path running_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace farplane::inline system
