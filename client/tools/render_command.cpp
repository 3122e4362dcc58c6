#include "client/tools/render_command.hpp"

#include <fmt/format.h>

#include "client/render/present.hpp"
#include "client/render/renderer.hpp"
#include "client/tools/scene_file.hpp"
#include "client/tools/unused_name.hpp"
#include "shared/system/clock.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::tools {

ExitCode run_render(const RenderCommand& command) {
    const SceneFile file = load_scene_file(command.scene);
    for (const std::string& warning : file.warnings) fmt::print(stderr, "warning: {}\n", printable(warning));
    render::RenderOptions options = file.options;
    options.depth = command.depth.value_or(options.depth);
    options.shading = command.shading.value_or(options.shading);
    options.threads = command.threads;
    const int samples = command.antialias || file.antialias ? render::supersampling : 1;

    render::Framebuffer frame({command.size.width * samples, command.size.height * samples});
    render::Renderer renderer;
    render::RenderCounts counts;
    std::vector<Duration> times;
    do {
        const Time start = Clock::now();
        counts = renderer.draw(file.scene, options, frame);
        times.push_back(Clock::now() - start);
    } while (std::ssize(times) < command.frames);

    if (command.frames > 0) {
        std::ranges::sort(times);
        fmt::print("{:.3f} ms per frame, the median of {} at {}x{}\n",
                   std::chrono::duration<double, std::milli>(times[times.size() / 2]).count(), times.size(),
                   command.size.width, command.size.height);
        fmt::print("objects {}, in view {}; triangles {}, facing {}, clipped {}, drawn {}\n", counts.objects,
                   counts.objects_in_view, counts.triangles, counts.facing, counts.clipped, counts.drawn);
        if (command.out.empty()) return ExitCode::done;
    }
    render::RgbaImage image;
    render::present(frame, render::standard_palette(), image, samples);
    const std::filesystem::path out = command.out.empty() ? unused_name(command.scene.stem(), ".png") : command.out;
    write_file(out, render::encode_png(image));
    if (command.out.empty()) fmt::print("Saved {}\n", out.string());
    return ExitCode::done;
}

}  // namespace farplane::tools
