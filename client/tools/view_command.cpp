#include "client/tools/view_command.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/platform/frame_pacer.hpp"
#include "client/platform/window.hpp"
#include "client/tools/model_viewer.hpp"
#include "shared/bake/mesh_file.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::tools {
namespace {

constexpr render::Size screenshot_size{1280, 720};
constexpr int frames_per_second = 60;

void show_in_window(ModelViewer& viewer, const std::string& title, std::optional<render::Size> size) {
    platform::Window window(title, size);
    platform::FramePacer pacer;
    for (Time last = Clock::now(); !viewer.closed();) {
        for (const input::InputEvent& event : window.poll()) viewer.handle(event);
        if (!window.is_hidden()) {
            const render::RgbaImage& picture = viewer.draw(window.size());
            window.show(picture, viewer.shown_size(window.size()));
        }
        const Time now = pacer.wait(window.is_hidden() ? platform::hidden_frame_rate : frames_per_second);
        viewer.advance(now - std::exchange(last, now));
    }
}

}  // namespace

ExitCode run_view(const ViewCommand& command) {
    const std::string name = printable(command.mesh.filename().string());
    ModelViewer viewer(mesh::Mesh(bake::load_mesh_file(command.mesh, {.longest_side = ModelViewer::mesh_side})), name);
    for (const char letter : folded(command.keys)) {
        if (!viewer.press(letter))
            throw BadInput(fmt::format("--keys: the viewer's keys are {}", ModelViewer::letters()));
    }
    if (command.screenshot.empty()) {
        show_in_window(viewer, name + " - Farplane", command.size);
    } else {
        write_file(command.screenshot, render::encode_png(viewer.draw(command.size.value_or(screenshot_size))));
    }
    return ExitCode::done;
}

}  // namespace farplane::tools
