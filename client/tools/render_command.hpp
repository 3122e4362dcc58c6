#pragma once

#include <filesystem>
#include <optional>

#include "client/render/framebuffer.hpp"
#include "client/render/render_options.hpp"
#include "shared/system/error.hpp"

namespace farplane::tools {

// `farplane render`. What is not given here comes from the scene file.
struct RenderCommand {
    std::filesystem::path scene;
    std::filesystem::path out;  // By default SCENE.png in the current folder, unless frames are timed.
    render::Size size{1920, 1080};
    int frames = 0;
    int threads = 1;
    std::optional<render::DepthMethod> depth;
    std::optional<render::Shading> shading;
    bool antialias = false;
};

ExitCode run_render(const RenderCommand& command);

}  // namespace farplane::tools
