#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/render/framebuffer.hpp"
#include "shared/system/error.hpp"

namespace farplane::tools {

// `farplane view`.
struct ViewCommand {
    std::filesystem::path target;  // A mesh file, a TOML file in a mod, or the name of something in the content.
    std::vector<std::filesystem::path> mods;
    std::filesystem::path screenshot;  // If given, one picture is saved and no window opens.
    std::optional<render::Size> size;
    std::string keys;  // Letters to press first.
};

ExitCode run_view(const ViewCommand& command);

}  // namespace farplane::tools
