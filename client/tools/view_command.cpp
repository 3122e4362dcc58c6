#include "client/tools/view_command.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/platform/frame_pacer.hpp"
#include "client/platform/window.hpp"
#include "client/tools/model_viewer.hpp"
#include "client/tools/subject_loader.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::tools {
namespace {

constexpr render::Size screenshot_size{1280, 720};
constexpr int frames_per_second = 60;
constexpr std::chrono::milliseconds time_between_file_checks{200};

Subject load_and_warn(SubjectLoader& loader) {
    Subject subject = loader.load();
    for (const std::string& warning : subject.warnings) fmt::print(stderr, "warning: {}\n", printable(warning));
    return subject;
}

// The last good version stays in view while a mistake is mended.
void reload(SubjectLoader& loader, ModelViewer& viewer) {
    try {
        viewer.show(load_and_warn(loader));
    } catch (const BadInput& error) {
        fmt::print(stderr, "{}\n", printable(error.what()));
        viewer.show_error(printable(error.what()));
    }
}

void show_in_window(ModelViewer& viewer, SubjectLoader& loader, const std::string& title,
                    std::optional<render::Size> size) {
    platform::Window window(title, size);
    platform::FramePacer pacer;
    Time next_file_check = Clock::now();
    for (Time last = Clock::now(); !viewer.closed();) {
        for (const input::InputEvent& event : window.poll()) viewer.handle(event);
        if (last >= next_file_check) {
            next_file_check = last + time_between_file_checks;
            if (loader.should_reload()) reload(loader, viewer);
        }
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
    SubjectLoader loader(command.target, command.mods);
    ModelViewer viewer(load_and_warn(loader));
    for (const char letter : folded(command.keys)) {
        if (!viewer.press(letter))
            throw BadInput(fmt::format("--keys: the viewer's keys are {}", ModelViewer::letters()));
    }
    if (command.screenshot.empty()) {
        show_in_window(viewer, loader, printable(command.target.filename().string()) + " - Farplane", command.size);
    } else {
        write_file(command.screenshot, render::encode_png(viewer.draw(command.size.value_or(screenshot_size))));
    }
    return ExitCode::done;
}

}  // namespace farplane::tools
