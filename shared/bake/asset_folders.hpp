#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace farplane::bake {

// Folders of assets laid over each other: a file in a later one replaces the file of its name in an earlier one.
class AssetFolders {
public:
    using Files = std::map<std::string, std::filesystem::path>;

    // Throws BadInput for a folder that is missing or holds nothing, or that has a data file where it would be ignored.
    explicit AssetFolders(std::span<const std::filesystem::path> folders);

    // The TOML files of a subfolder, by their stems in lower case.
    [[nodiscard]] Files data_files(std::string_view subfolder) const;

    // Each folder's own copy of a TOML file at the top, the last folder's first. Throws BadInput if none has one.
    [[nodiscard]] std::vector<std::filesystem::path> versions_of(std::string_view name) const;

    // The files of meshes/, by their names in lower case.
    [[nodiscard]] Files mesh_files() const;

private:
    std::vector<std::filesystem::path> folders_;
};

}  // namespace farplane::bake
