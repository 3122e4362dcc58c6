#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "client/render/render_options.hpp"
#include "client/render/scene.hpp"

namespace farplane::tools {

// A scene for `farplane render`. It moves but does not copy, because the objects point at the models.
struct SceneFile {
    SceneFile() = default;
    SceneFile(SceneFile&&) = default;

    render::Scene scene;
    render::RenderOptions options;
    bool antialias = false;
    std::map<std::filesystem::path, render::Model> models;
    std::vector<std::string> warnings;
};

// Throws BadInput.
[[nodiscard]] SceneFile load_scene_file(const std::filesystem::path& path);

}  // namespace farplane::tools
