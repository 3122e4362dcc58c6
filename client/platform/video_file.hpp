#pragma once

#include <cstdio>
#include <filesystem>

#include "client/render/present.hpp"

namespace farplane::platform {

// Pipes frames to ffmpeg, which picks the format by the file's extension. Each call throws Failure if ffmpeg is
// missing or gives up. SIGPIPE must be ignored.
class VideoFile {
public:
    VideoFile(std::filesystem::path file, render::Size size, int frames_per_second);
    VideoFile(const VideoFile&) = delete;
    VideoFile& operator=(const VideoFile&) = delete;
    ~VideoFile();

    void add(const render::RgbaImage& frame);

    // Waits until the file is complete.
    void finish();

private:
    [[nodiscard]] bool close_and_wait();

    std::filesystem::path file_;
    std::FILE* pipe_ = nullptr;
    int process_ = 0;
};

}  // namespace farplane::platform
