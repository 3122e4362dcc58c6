#include "shared/bake/asset_folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "shared/content/source.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 5> subfolders{"ships", "weapons", "structures", "arenas", "meshes"};
constexpr std::array<std::string_view, 2> top_files{"fittings.toml", "tuning.toml"};

std::string name_of(const fs::path& path) { return folded(path.filename().string()); }
bool is_toml(const fs::path& path) { return folded(path.extension().string()) == ".toml"; }

// Sorted, and without the hidden files that editors and archivers leave behind.
std::vector<fs::path> entries_of(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        if (!name_of(entry).starts_with('.')) entries.push_back(entry);
    }
    if (error)
        throw BadInput(fmt::format("{}: cannot be read as a folder of content: {}", folder.string(), error.message()));
    std::ranges::sort(entries);
    return entries;
}

std::vector<fs::path> entries_of(const fs::path& folder, std::string_view subfolder) {
    const std::vector<fs::path> top = entries_of(folder);
    const auto found = std::ranges::find(top, subfolder, name_of);
    return subfolder.empty() ? top : found == top.end() ? std::vector<fs::path>() : entries_of(*found);
}

// Some editors add the extension when they save.
void reject_added_txt(const fs::path& file) {
    if (is_toml(file.stem()) && folded(file.extension().string()) == ".txt") {
        throw BadInput(fmt::format("{}: remove \".txt\" from its name", file.string()));
    }
}

AssetFolders::Files data_files_in(const fs::path& folder, std::string_view subfolder) {
    AssetFolders::Files files;
    for (const fs::path& file : entries_of(folder, subfolder)) {
        reject_added_txt(file);
        if (!is_toml(file)) continue;
        const std::string name = name_of(file.stem());
        if (!content::is_content_name(name)) {
            throw BadInput(fmt::format("{}: a name has at most {} letters a to z, digits, - and _: rename the file",
                                       file.string(), content::max_content_name_bytes));
        }
        if (!files.emplace(name, file).second)
            throw BadInput(fmt::format("{}: has the same name as {}", file.string(), files[name].string()));
    }
    return files;
}

bool resembles_one_of(std::string_view name, std::span<const std::string_view> known_names) {
    return std::ranges::any_of(known_names, [&](std::string_view known) { return is_misspelling(name, known); });
}

void check_layout(const fs::path& folder) {
    bool has_content = false;
    for (const fs::path& entry : entries_of(folder)) {
        reject_added_txt(entry);
        const std::string name = name_of(entry);
        if (std::ranges::count(top_files, name) > 0 || std::ranges::count(subfolders, name) > 0) {
            has_content = true;
        } else if (is_toml(entry) && resembles_one_of(name, top_files)) {
            throw BadInput(fmt::format("{}: unknown file{}", entry.string(), suggestion(name, top_files)));
        } else if (is_toml(entry)) {
            throw BadInput(
                fmt::format("{}: is in no folder: move it into ships, weapons, structures or arenas", entry.string()));
        } else if (fs::is_directory(entry) && resembles_one_of(name, subfolders)) {
            throw BadInput(fmt::format("{}: unknown folder{}", entry.string(), suggestion(name, subfolders)));
        }
    }
    if (!has_content)
        throw BadInput(
            fmt::format("{}: has no folder named ships, weapons, structures, arenas or meshes, and no tuning.toml",
                        folder.string()));
}

}  // namespace

AssetFolders::AssetFolders(std::span<const fs::path> folders) : folders_(folders.begin(), folders.end()) {
    for (const fs::path& folder : folders_) check_layout(folder);
}

AssetFolders::Files AssetFolders::data_files(std::string_view subfolder) const {
    Files files;
    for (const fs::path& folder : folders_ | std::views::reverse) files.merge(data_files_in(folder, subfolder));
    return files;
}

std::vector<fs::path> AssetFolders::versions_of(std::string_view name) const {
    std::vector<fs::path> versions;
    for (const fs::path& folder : folders_ | std::views::reverse) {
        const Files files = data_files_in(folder, "");
        if (const auto found = files.find(std::string(name)); found != files.end()) versions.push_back(found->second);
    }
    if (versions.empty()) throw BadInput(fmt::format("the assets have no {}.toml", name));
    return versions;
}

AssetFolders::Files AssetFolders::mesh_files() const {
    Files files;
    for (const fs::path& folder : folders_) {
        for (const fs::path& file : entries_of(folder, "meshes")) files[name_of(file)] = file;
    }
    return files;
}

}  // namespace farplane::bake
