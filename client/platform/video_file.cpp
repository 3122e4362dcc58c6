#include "client/platform/video_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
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

}  // namespace

VideoFile::VideoFile(std::filesystem::path file, render::Size size, int frames_per_second) : file_(std::move(file)) {
    std::vector<std::string> words = ffmpeg_arguments(file_, size, frames_per_second);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure("cannot make a pipe to ffmpeg");
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int error = ::posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[0]);
    if (error != 0) {
        ::close(ends[1]);
        throw Failure(fmt::format("cannot run ffmpeg, which makes the video: {} (install the ffmpeg package)",
                                  std::generic_category().message(error)));
    }
    pipe_ = ::fdopen(ends[1], "wb");
}

VideoFile::~VideoFile() {
    if (pipe_) std::ignore = close_and_wait();
}

void VideoFile::add(const render::RgbaImage& frame) {
    if (std::fwrite(frame.bytes.data(), frame.bytes.size(), 1, pipe_) != 1) finish();
}

void VideoFile::finish() {
    if (!close_and_wait()) throw Failure(file_.string() + ": ffmpeg could not write the video");
}

bool VideoFile::close_and_wait() {
    const bool all_taken = !std::ferror(pipe_);
    std::fclose(std::exchange(pipe_, nullptr));
    int status = -1;
    ::waitpid(process_, &status, 0);
    return all_taken && status == 0;
}

}  // namespace farplane::platform
