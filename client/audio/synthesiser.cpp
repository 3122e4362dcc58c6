#include "client/audio/synthesiser.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/audio/sound.hpp"

namespace farplane::audio {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float harmonics_kept = 6;

std::size_t samples_in(float seconds) { return static_cast<std::size_t>(seconds * sample_rate); }

// What to add to a wave that jumps up by 2 at phase 0, to round the jump over the two samples around it. A sharp jump
// has harmonics above half the sample rate, which fold back as tones that are out of tune. The method is PolyBLEP.
float rounding_of_jump(float phase, float step) {
    if (phase < step) return -(1 - phase / step) * (1 - phase / step);
    if (phase > 1 - step) return (1 + (phase - 1) / step) * (1 + (phase - 1) / step);
    return 0;
}

void add_note(const Note& note, std::uint64_t seed, std::span<float> samples) {
    Oscillator oscillator(note.wave, seed);
    const auto count = static_cast<float>(samples.size());
    const float glide = std::pow(note.to_hertz / note.from_hertz, 1 / count);
    float hertz = note.from_hertz;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const float rise = std::min(static_cast<float>(i) / (note.attack * sample_rate), 1.0F);
        const float left = 1 - static_cast<float>(i) / count;
        const float cutoff = note.wave == Wave::noise ? hertz : hertz * harmonics_kept;
        samples[i] += oscillator.next(hertz, cutoff) * note.gain * rise * left * left;
        hertz *= glide;
    }
}

}  // namespace

float Oscillator::next(float hertz, float cutoff_hertz) {
    const float step = hertz / sample_rate;
    phase_ += step;
    if (phase_ >= 1) phase_ -= std::floor(phase_);
    const float angle = turn * cutoff_hertz / sample_rate;
    const float passed = angle / (1 + angle);
    float value = 0;
    switch (wave_) {
    case Wave::sine: return std::sin(turn * phase_);
    case Wave::triangle: value = 4 * std::abs(phase_ - 0.5F) - 1; break;
    case Wave::square: {
        const bool is_high = phase_ < 0.5F;
        const float since_fall = is_high ? phase_ + 0.5F : phase_ - 0.5F;
        value = (is_high ? 1.0F : -1.0F) + rounding_of_jump(phase_, step) - rounding_of_jump(since_fall, step);
        break;
    }
    case Wave::saw: value = 2 * phase_ - 1 - rounding_of_jump(phase_, step); break;
    // Scaled so that it is as loud whatever share the filter passes.
    case Wave::noise: value = static_cast<float>(random_.between(-1_fx, 1_fx).to_double()) / std::sqrt(passed); break;
    }
    first_pole_ += (value - first_pole_) * passed;
    second_pole_ += (first_pole_ - second_pole_) * passed;
    return second_pole_;
}

std::vector<float> render_notes(std::span<const Note> notes) {
    std::vector<float> samples;
    std::uint64_t seed = 0;
    for (const Note& note : notes) {
        const std::size_t first = samples_in(note.start);
        const std::size_t count = samples_in(note.length);
        samples.resize(std::max(samples.size(), first + count));
        add_note(note, ++seed, std::span(samples).subspan(first, count));
    }
    for (float& sample : samples) sample = std::tanh(sample);
    return samples;
}

}  // namespace farplane::audio
