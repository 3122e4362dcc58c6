#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <thread>

#include "client/app/game_options.hpp"
#include "client/app/user_files.hpp"
#include "client/audio/mixer.hpp"
#include "client/render/present.hpp"

namespace farplane::app {

// Moves a headless game on by so much, and gives its picture.
using NextFrame = std::function<render::RgbaImage(Duration elapsed)>;

// Takes the share that is done, from 0 to 1, and returns whether to go on.
using ExportProgress = std::function<bool(double done)>;

// Makes the video that the options ask for, from a game that was started with them. Returns false, and leaves no file,
// if it was told to stop. Throws Failure or BadInput.
[[nodiscard]] bool export_video(const GameOptions& options, audio::Mixer& mixer, const NextFrame& next_frame,
                                const ExportProgress& progress);

// A bar on stderr. Where that is no terminal, it prints a line for each tenth.
class TerminalProgress {
public:
    TerminalProgress() = default;
    TerminalProgress(const TerminalProgress&) = delete;
    TerminalProgress& operator=(const TerminalProgress&) = delete;
    ~TerminalProgress();

    void show(double done);

private:
    int percent_ = 0;
};

// Does what `farplane replay --video` does, on a thread and with a headless game of its own. Destroying it cancels it.
class BackgroundExport {
public:
    BackgroundExport(GameOptions options, UserFiles files);

    [[nodiscard]] double done() const { return done_; }
    [[nodiscard]] bool has_ended() const { return result_.wait_for(Duration{}) == std::future_status::ready; }

    // Once it has ended. Throws what export_video did.
    [[nodiscard]] std::filesystem::path take_file() { return result_.get(); }

private:
    std::atomic<double> done_ = 0;
    std::future<std::filesystem::path> result_;
    std::jthread thread_;
};

}  // namespace farplane::app
