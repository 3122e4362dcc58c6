#pragma once

#include <filesystem>

#include "client/render/present.hpp"
#include "shared/system/child_process.hpp"

namespace farplane::platform {

// Pipes frames to ffmpeg, which picks the format by the file's extension. Each call throws Failure if ffmpeg is
// missing or gives up. SIGPIPE must be ignored.
class VideoFile {
public:
    VideoFile(std::filesystem::path file, render::Size size, int frames_per_second);

    void add(const render::RgbaImage& frame);

    // Waits until the file is complete.
    void finish();

private:
    std::filesystem::path file_;
    ChildProcess ffmpeg_;
};

}  // namespace farplane::platform
