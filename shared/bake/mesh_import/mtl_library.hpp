#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "shared/bake/mesh_import/material.hpp"
#include "shared/bake/mesh_import/side_files.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"

namespace farplane::bake::mesh_import {

// The materials of the MTL files that an OBJ file names. Whatever is wrong with those is a warning.
class MtlLibrary {
public:
    explicit MtlLibrary(SideFiles& files) : files_(files) {}

    // What follows `mtllib`: one name, which may hold spaces, or several.
    void add_files(std::string_view names);

    // Reads its textures. A material that is in no file is white, and keeps its name.
    [[nodiscard]] Material material(std::string_view name);

private:
    // A texture whose image has not been read.
    struct Map {
        std::string image_name;
        Texture texture;
    };

    struct Entry {
        std::filesystem::path file;
        bool is_from_blender = false;
        Colour diffuse;
        std::optional<Colour> emission;
        double opacity = 1;
        Map diffuse_map;
        Map emission_map;
        Map opacity_map;
    };

    void add_file(const std::filesystem::path& file);
    void read_statement(std::string_view keyword, Tokenizer& tokens, Entry& entry);
    [[nodiscard]] Map read_map(Tokenizer& tokens);
    [[nodiscard]] Texture texture_of(const Map& map, const Entry& entry);

    SideFiles& files_;
    std::set<std::filesystem::path> files_read_;
    std::map<std::string, Entry, std::less<>> entries_;
    bool has_visible_entry_ = false;
    bool is_whole_ = true;  // Every file was found and read to its end.
};

}  // namespace farplane::bake::mesh_import
