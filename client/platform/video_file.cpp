#include "client/platform/video_file.hpp"

#include <fmt/format.h>

#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

// No shell reads these, and "file:" keeps a name from being taken for an option or a URL. Players want 4:2:0 colour,
// which needs even sides.
std::vector<std::string> ffmpeg_arguments(const std::filesystem::path& file, render::Size size, int frames_per_second) {
    // clang-format off
    return {"ffmpeg", "-loglevel", "error", "-y",
            "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", std::to_string(frames_per_second), "-i", "pipe:0",
            "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "file:" + file.string()};
    // clang-format on
}

ChildProcess start_ffmpeg(std::vector<std::string> arguments) {
    try {
        return ChildProcess(std::move(arguments));
    } catch (const std::system_error& error) {
        throw Failure(fmt::format("cannot run ffmpeg, which makes the video: {} (install the ffmpeg package)",
                                  error.code().message()));
    }
}

}  // namespace

VideoFile::VideoFile(std::filesystem::path file, render::Size size, int frames_per_second)
    : file_(std::move(file)), ffmpeg_(start_ffmpeg(ffmpeg_arguments(file_, size, frames_per_second))) {}

void VideoFile::add(const render::RgbaImage& frame) {
    if (!ffmpeg_.write(std::as_bytes(std::span(frame.bytes)))) finish();
}

void VideoFile::finish() {
    if (!ffmpeg_.finish()) throw Failure(file_.string() + ": ffmpeg could not write the video");
}

}  // namespace farplane::platform
