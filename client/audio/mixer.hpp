#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "client/audio/sound.hpp"
#include "client/audio/synthesiser.hpp"
#include "shared/math/vec3.hpp"

namespace farplane::audio {

// The sound of the own ship's engine, which is synthesised as it plays.
struct Hum {
    float loudness = 0;  // 0 to 1
    float speed = 0;     // 1 is top speed without boost
};

// Adds up what is sounding. The game calls it on one thread while the sound device calls mix() on another.
class Mixer {
public:
    static constexpr std::size_t max_voices = 32;

    Mixer();

    // The offset is from the listener, in their own space: x right, y up, z ahead. With every voice in use, the
    // quietest gives way.
    void play(Sound sound, std::optional<Vec3> offset = {});

    void set_hum(Hum hum);
    void set_volume(float volume);  // 0 to 1

    // Fills pairs of samples, left then right.
    void mix(std::span<std::int16_t> stereo);

private:
    // One clip as it plays.
    struct Voice {
        std::span<const float> samples;
        float position = 0;  // in samples
        float rate = 1;      // samples of the clip for each one played
        float left = 0;      // the gain in each ear
        float right = 0;
        float low_pass = 1;  // under 1, a one-pole filter dulls what is far away or behind
        float filtered = 0;

        // Its loudness, times the share of it that is still to play.
        [[nodiscard]] float importance() const;
        float next();
    };

    float next_hum();

    std::array<SoundClip, sound_count> clips_;
    std::mutex mutex_;
    std::vector<Voice> voices_;
    Random random_;
    float volume_ = 1;
    Hum wanted_hum_;
    Hum hum_;
    Oscillator turbine_{Wave::saw};
    Oscillator rumble_{Wave::noise};
};

}  // namespace farplane::audio
