#pragma once

#include <cstdint>

#include "client/audio/mixer.hpp"

namespace farplane::platform {

// Plays a mixer on the sound device, on a thread of its own, for as long as it lives.
class AudioOutput {
public:
    // The mixer must outlive it. Throws Failure if there is no device.
    explicit AudioOutput(audio::Mixer& mixer);
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

private:
    std::uint32_t device_ = 0;  // SDL's number for it
};

}  // namespace farplane::platform
