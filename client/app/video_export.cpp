#include "client/app/video_export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>
#include <vector>

#include "client/app/game.hpp"
#include "client/platform/video_file.hpp"
#include "shared/system/process.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;

constexpr int video_frame_rate = 60;
static_assert(audio::sample_rate % video_frame_rate == 0, "each frame has a whole number of samples");

}  // namespace

bool export_video(const GameOptions& options, audio::Mixer& mixer, const NextFrame& next_frame,
                  const ExportProgress& progress) {
    const Duration rest = replay::summarise_replay(options.replay).length - options.at;
    const Duration length = std::min(options.duration.value_or(rest), rest);
    const Duration step = frame_step(video_frame_rate);
    const std::int64_t frames = 1 + (length + step - Duration(1)) / step;

    platform::VideoFile video(options.video, options.size.value_or(default_headless_size), video_frame_rate);
    std::vector<std::int16_t> sound(std::size_t{2} * audio::sample_rate / video_frame_rate);
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        const render::RgbaImage picture = next_frame(frame == 0 ? 0s : step);
        mixer.mix(sound);
        video.add(picture, sound);
        if (!progress(static_cast<double>(frame + 1) / static_cast<double>(frames))) return false;
    }
    video.finish();
    return true;
}

TerminalProgress::~TerminalProgress() {
    if (percent_ > 0 && is_terminal(stderr)) std::fputc('\n', stderr);
}

void TerminalProgress::show(double done) {
    constexpr int width = 40;
    constexpr int percent_per_line = 10;
    const bool redraws = is_terminal(stderr);
    const int step = redraws ? 1 : percent_per_line;
    const int percent = static_cast<int>(done * 100) / step * step;
    if (std::exchange(percent_, percent) == percent) return;
    const std::string filled(static_cast<std::size_t>(width * percent / 100), '#');
    const std::string bar = fmt::format("video [{:.<{}}] {:3}%", filled, width, percent);
    std::fputs((redraws ? "\r" + bar : bar + "\n").c_str(), stderr);
}

BackgroundExport::BackgroundExport(GameOptions options, UserFiles files) {
    std::packaged_task<std::filesystem::path(std::stop_token)> task(
        [this, options = std::move(options), files = std::move(files)](const std::stop_token& stop) {
            Game game(options, files);
            const auto next_frame = [&](Duration elapsed) {
                game.update(elapsed);
                return game.draw(options.size.value_or(default_headless_size)).screenshot();
            };
            const auto progress = [&](double done) {
                done_ = done;
                return !stop.stop_requested();
            };
            return export_video(options, game.mixer(), next_frame, progress) ? options.video : std::filesystem::path();
        });
    result_ = task.get_future();
    thread_ = std::jthread(std::move(task));
}

}  // namespace farplane::app
