#pragma once

#include <memory>

#include "client/audio/mixer.hpp"

namespace farplane::platform {

// Plays a mixer on the sound device, on a thread of its own, for as long as it lives.
class AudioOutput {
public:
    // The mixer must outlive it. Throws Failure if there is no device.
    explicit AudioOutput(audio::Mixer& mixer);
    ~AudioOutput();

private:
    class Stream;
    std::unique_ptr<Stream> stream_;
};

}  // namespace farplane::platform
