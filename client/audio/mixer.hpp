#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "client/audio/music_player.hpp"
#include "client/audio/sound.hpp"
#include "client/audio/synthesiser.hpp"
#include "shared/math/vec3.hpp"

namespace farplane::audio {

// The sound of the own ship's engine, which is synthesised as it plays.
struct Hum {
    float loudness = 0;  // 0 to 1
    float speed = 0;     // 1 is top speed without boost
};

// Each from 0 to 1. The first multiplies the others.
struct Volumes {
    float master = 1;
    float effects = 1;
    float music = 1;
    float radio = 1;
};

// Adds up what is sounding. The game calls it on one thread while the sound device calls mix() on another.
class Mixer {
public:
    static constexpr std::size_t max_voices = 32;

    // The seed picks the order and the arrangement of the music.
    explicit Mixer(std::uint64_t seed = 0);

    // The offset is from the listener, in their own space: x right, y up, z ahead. With every voice in use, the
    // quietest gives way. A radio cue never does, but is not begun again while it still sounds.
    void play(Sound sound, std::optional<Vec3> offset = {});

    void set_hum(Hum hum);
    void set_mood(Mood mood);
    void set_volumes(const Volumes& volumes);

    // Ends every sound but the hum and the music, as after a jump in a replay.
    void stop_sounds();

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
    float next_ducking();

    std::array<SoundClip, sound_count> clips_;
    std::mutex mutex_;
    std::vector<Voice> voices_;
    std::vector<Voice> radio_voices_;
    Random random_;
    Volumes volumes_;
    float ducking_ = 1;  // the gain of all but the radio
    Mood mood_ = Mood::silence;
    Hum wanted_hum_;
    Hum hum_;
    Oscillator turbine_{Wave::saw};
    Oscillator rumble_{Wave::noise};

    // Only mix() uses these, so the game never waits while the music is synthesised.
    MusicPlayer music_;
    std::vector<StereoSample> music_samples_;
};

}  // namespace farplane::audio
