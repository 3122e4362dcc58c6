#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "shared/bake/mesh_import/texture.hpp"

namespace farplane::bake::mesh_import {

inline constexpr std::size_t max_side_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_texels_in_all = std::size_t{2} * max_image_side * max_image_side;

// The files that a mesh file names: material libraries, buffers and images. It also gathers the warnings, which are for
// whatever spoils a model's look and not its shape.
class SideFiles {
public:
    explicit SideFiles(std::filesystem::path mesh_file) : mesh_file_(std::move(mesh_file)) {}

    [[nodiscard]] const std::filesystem::path& mesh_file() const { return mesh_file_; }

    // A name is relative to the file that holds it, in any letter case and with either kind of slash. Where that finds
    // nothing, as with a path from the modeller's own machine, its last part is tried by itself and in `textures`.
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name,
                                                            const std::filesystem::path& named_in);

    // Each image is decoded once. One that is missing or cannot be used gives a warning, and null.
    [[nodiscard]] const Image* image_file(std::string_view name, const std::filesystem::path& named_in);
    [[nodiscard]] const Image* image(const std::string& name, const std::function<std::string()>& read_bytes);

    // The line can follow the mesh file's name. Only the first few are kept.
    void warn(const std::string& line);

    [[nodiscard]] const std::set<std::string>& warnings() const { return warnings_; }

    // Every file that was found, and where each of the others should be.
    [[nodiscard]] const std::set<std::filesystem::path>& paths() const { return paths_; }

private:
    using Listing = std::map<std::string, std::filesystem::path>;  // by folded name

    [[nodiscard]] std::optional<std::filesystem::path> follow(std::filesystem::path folder,
                                                              const std::filesystem::path& relative);
    [[nodiscard]] const Listing& listing_of(const std::filesystem::path& folder);

    std::filesystem::path mesh_file_;
    std::map<std::filesystem::path, Listing> listings_;
    std::map<std::string, std::optional<Image>> images_;
    std::size_t texels_left_ = max_texels_in_all;
    std::set<std::string> warnings_;
    std::set<std::filesystem::path> paths_;
};

// A name from a file, in quotes, fit for a line of a message.
[[nodiscard]] std::string in_quotes(std::string_view name);

}  // namespace farplane::bake::mesh_import
