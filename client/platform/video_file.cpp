#include "client/platform/video_file.hpp"

#include <fmt/format.h>

#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "client/audio/sound.hpp"
#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

constexpr std::string_view sound_file_name = "sound.pcm";

// No shell reads the arguments, and this keeps a name from being taken for an option or a URL.
std::string as_argument(const std::filesystem::path& file) { return "file:" + file.string(); }

// Players want 4:2:0 colour, which needs even sides. Unless it is told, ffmpeg converts by BT.601 and says nothing of
// that in the file, while a player takes high definition for BT.709.
std::vector<std::string> encoding_arguments(const std::filesystem::path& out, render::Size size, int frame_rate) {
    const std::string filters =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";
    // clang-format off
    return {"ffmpeg", "-loglevel", "error",
            "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt::format("{}x{}", size.width, size.height),
            "-framerate", std::to_string(frame_rate), "-i", "pipe:0",
            "-vf", filters, "-pix_fmt", "yuv420p",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv",
            as_argument(out)};
    // clang-format on
}

// No stream is named, so a format that has no sound leaves it out.
std::vector<std::string> joining_arguments(const std::filesystem::path& picture, const std::filesystem::path& sound,
                                           const std::filesystem::path& out) {
    // clang-format off
    std::vector<std::string> arguments{
        "ffmpeg", "-loglevel", "error", "-nostdin", "-i", as_argument(picture),
        "-f", "s16le", "-ar", std::to_string(audio::sample_rate), "-ac", "2", "-i", as_argument(sound), "-c:v", "copy"};
    // clang-format on
    // With its index first, a web page can play it while it loads.
    if (out.extension() == ".mp4") arguments.insert(arguments.end(), {"-movflags", "+faststart"});
    arguments.push_back(as_argument(out));
    return arguments;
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

VideoFile::WorkFolder::WorkFolder(const std::filesystem::path& beside)
    : path(beside.parent_path() / fmt::format(".farplane-video-{:08x}", std::random_device()())) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) throw Failure(fmt::format("{}: cannot write the video: {}", beside.string(), error.message()));
}

VideoFile::WorkFolder::~WorkFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

VideoFile::VideoFile(std::filesystem::path file, render::Size size, int frames_per_second)
    : file_(std::move(file)),
      folder_(file_),
      sound_(folder_.path / sound_file_name, std::ios::binary),
      encoder_(start_ffmpeg(encoding_arguments(work_file("picture"), size, frames_per_second))) {}

std::filesystem::path VideoFile::work_file(std::string_view stem) const {
    return (folder_.path / stem).replace_extension(file_.extension());
}

void VideoFile::fail(std::string_view why) const { throw Failure(fmt::format("{}: {}", file_.string(), why)); }

void VideoFile::add(const render::RgbaImage& frame, std::span<const std::int16_t> sound) {
    sound_ << chars_of(std::as_bytes(sound));
    if (!encoder_.write(std::as_bytes(std::span(frame.bytes)))) fail("ffmpeg could not write the video");
}

void VideoFile::finish() {
    sound_.close();
    if (!encoder_.finish()) fail("ffmpeg could not write the video");
    if (sound_.fail()) fail("cannot write the video's sound (is the disk full?)");
    const std::filesystem::path whole = work_file("whole");
    if (!start_ffmpeg(joining_arguments(work_file("picture"), folder_.path / sound_file_name, whole)).finish()) {
        fail("ffmpeg could not add the sound to the video");
    }
    try {
        rename_over(whole, file_);
    } catch (const std::system_error& error) {
        fail("cannot write the video: " + error.code().message());
    }
}

}  // namespace farplane::platform
