#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/render/framebuffer.hpp"
#include "shared/system/error.hpp"

namespace farplane::tools {

// `farplane view`.
struct ViewCommand {
    std::filesystem::path mesh;
    std::filesystem::path screenshot;  // If given, one picture is saved and no window opens.
    std::optional<render::Size> size;
    std::string keys;  // Letters to press first.
};

ExitCode run_view(const ViewCommand& command);

}  // namespace farplane::tools
