#pragma once

#include <filesystem>
#include <vector>

#include "shared/bake/asset_folders.hpp"
#include "shared/bake/mesh_file.hpp"
#include "shared/config/toml_value.hpp"
#include "shared/content/content_limits.hpp"

namespace farplane::bake {

// Loads each mesh once, however many things and rule sets use it.
class LoadedMeshes {
public:
    explicit LoadedMeshes(const AssetFolders& folders) : files_(folders.files(mesh_folder)) {}

    // `name` is the value that names the file. Throws BadInput, at that value's place.
    [[nodiscard]] LoadedMesh get(const config::TomlValue& name, const MeshFit& fit, const content::MeshLimits& limits);

private:
    struct Entry {
        std::filesystem::path file;
        MeshFit fit;
        LoadedMesh loaded;
        std::string problem;  // if it could not be loaded
    };

    [[nodiscard]] const std::filesystem::path& file_named(const config::TomlValue& name) const;
    const Entry& load(const std::filesystem::path& file, const MeshFit& fit);

    const AssetFolders::Files& files_;
    std::vector<Entry> entries_;
};

}  // namespace farplane::bake
