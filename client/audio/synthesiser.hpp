#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/random.hpp"

namespace farplane::audio {

enum class Wave : std::uint8_t { sine, triangle, square, saw, noise };

// One wave through a two-pole low-pass filter. Noise has no pitch of its own: its filter gives it one.
class Oscillator {
public:
    explicit Oscillator(Wave wave, std::uint64_t seed = 0) : wave_(wave), random_(seed) {}

    [[nodiscard]] float next(float hertz, float cutoff_hertz);

private:
    Wave wave_;
    Random random_;
    float phase_ = 0;
    float first_pole_ = 0;
    float second_pole_ = 0;
};

// A note that glides from one pitch to another, rises and dies away. Times are in seconds.
struct Note {
    Wave wave{};
    float from_hertz = 0;
    float to_hertz = 0;
    float length = 0;
    float gain = 0;
    float start = 0;
    float attack = 0.002F;
};

[[nodiscard]] std::vector<float> render_notes(std::span<const Note> notes);

}  // namespace farplane::audio
