#include "client/platform/audio_output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/Audio/SoundStream.hpp>
#include <SFML/System/Err.hpp>
#include <array>
#include <sstream>

#include "shared/system/error.hpp"

namespace farplane::platform {
namespace {

// While it lives, SFML's error messages are collected. Those that ALSA and OpenAL print for each device that they try
// are discarded.
class CapturedErrors {
public:
    CapturedErrors() : sfml_(sf::err().rdbuf(&kept_)), saved_stderr_(::dup(STDERR_FILENO)) {
        const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
        ::dup2(nowhere, STDERR_FILENO);
        ::close(nowhere);
    }
    CapturedErrors(const CapturedErrors&) = delete;
    CapturedErrors& operator=(const CapturedErrors&) = delete;
    ~CapturedErrors() {
        ::dup2(saved_stderr_, STDERR_FILENO);
        ::close(saved_stderr_);
        sf::err().rdbuf(sfml_);
    }

    [[nodiscard]] bool any() const { return !kept_.view().empty(); }

private:
    std::stringbuf kept_;
    std::streambuf* sfml_;
    int saved_stderr_;
};

}  // namespace

class AudioOutput::Stream final : public sf::SoundStream {
public:
    explicit Stream(audio::Mixer& mixer) : mixer_(&mixer) {}
    ~Stream() override { stop(); }

    void start() {
        initialize(channels, audio::sample_rate);
        play();
    }

private:
    static constexpr unsigned channels = 2;
    // SFML queues three of these and looks every 10 ms, and OpenAL takes 1,024 frames at a time.
    static constexpr std::size_t chunk_frames = 1024;

    bool onGetData(Chunk& chunk) override {
        mixer_->mix(samples_);
        chunk = {samples_.data(), samples_.size()};
        return true;
    }
    void onSeek(sf::Time /*offset*/) override {}

    audio::Mixer* mixer_;
    std::array<sf::Int16, channels * chunk_frames> samples_{};
};

AudioOutput::AudioOutput(audio::Mixer& mixer) {
    const CapturedErrors errors;
    auto stream = std::make_unique<Stream>(mixer);
    if (errors.any()) throw Failure("there is no sound device, so the game is silent");
    stream->start();
    stream_ = std::move(stream);
}

AudioOutput::~AudioOutput() = default;

}  // namespace farplane::platform
