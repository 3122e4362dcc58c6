#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>

#include "client/render/present.hpp"
#include "shared/system/child_process.hpp"

namespace farplane::platform {

// Has ffmpeg make a video, in the format that the file's extension names. The work is done in a hidden folder beside
// the file, so nothing replaces the file until it is whole. Each call throws Failure if ffmpeg is missing or gives up.
// SIGPIPE must be ignored.
class VideoFile {
public:
    VideoFile(std::filesystem::path file, render::Size size, int frames_per_second);

    // The sound is what plays during the frame: pairs of samples at the mixer's rate.
    void add(const render::RgbaImage& frame, std::span<const std::int16_t> sound);

    // Waits until the file is complete. Without this call, none is made.
    void finish();

private:
    // Exists for as long as this does.
    struct WorkFolder {
        explicit WorkFolder(const std::filesystem::path& beside);
        WorkFolder(const WorkFolder&) = delete;
        WorkFolder& operator=(const WorkFolder&) = delete;
        ~WorkFolder();

        std::filesystem::path path;
    };

    [[nodiscard]] std::filesystem::path work_file(std::string_view stem) const;
    [[noreturn]] void fail(std::string_view why) const;

    std::filesystem::path file_;
    WorkFolder folder_;
    std::ofstream sound_;
    ChildProcess encoder_;  // of the picture alone: a child has only one pipe
};

}  // namespace farplane::platform
