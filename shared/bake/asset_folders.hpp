#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/bake/report.hpp"

namespace farplane::bake {

// A folder of an asset folder.
struct Subfolder {
    std::string_view name;
    std::string_view holds;      // what one of its files is called in a message
    std::string_view extension;  // of the files that are read; empty for any
};

inline constexpr std::string_view top_folder;  // of fittings.toml and tuning.toml
inline constexpr std::string_view rule_set_folder = "rules";
inline constexpr std::string_view mode_folder = "modes";
inline constexpr std::string_view mesh_folder = "meshes";

inline constexpr std::array<Subfolder, 8> subfolders{{
    {"ships", "ship", ".toml"},
    {"weapons", "weapon", ".toml"},
    {"utilities", "utility", ".toml"},
    {"structures", "structure", ".toml"},
    {"arenas", "arena", ".toml"},
    {rule_set_folder, "rule set", ".toml"},
    {mode_folder, "mode", ".toml"},
    {mesh_folder, "mesh", ""},
}};

// The scripts lie among the modes' own files.
inline constexpr Subfolder script_files{"modes/*.lua", "script", ".lua"};

struct AssetFile {
    std::filesystem::path path;
    bool is_built_in = false;
};

// The files of the built-in assets and of the mods that are laid over them.
class AssetFolders {
public:
    // Every file of each name, the last mod's first. A name is in lower case, and only a mesh's has its extension.
    using Files = std::map<std::string, std::vector<AssetFile>>;

    // It reports a folder that is missing or holds nothing, and whatever lies where it would be ignored.
    AssetFolders(const std::filesystem::path& built_in, std::span<const std::filesystem::path> mods, Report& report);

    // Takes the name of one of `subfolders` or of `script_files`, or `top_folder`.
    [[nodiscard]] const Files& files(std::string_view subfolder) const { return files_.at(subfolder); }

private:
    void add_folder(const std::filesystem::path& folder, bool is_built_in, Report& report);
    void add_subfolder(const std::filesystem::path& path, const Subfolder& subfolder, bool is_built_in, Report& report);
    void add_file(std::string_view subfolder, const std::string& name, const AssetFile& file, Report& report);

    std::map<std::string_view, Files> files_;
};

}  // namespace farplane::bake
