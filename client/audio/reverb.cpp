#include "client/audio/reverb.hpp"

namespace farplane::audio {
namespace {

constexpr struct ReverbStyle {
    std::array<std::size_t, 4> delays{1931, 2617, 3391, 4273};  // in samples; primes, so that echoes do not pile up
    float feedback = 0.76F;
    float treble_kept = 0.4F;
    float gain = 0.3F;
    float floor = 1e-12F;  // keeps a dying tail from denormal numbers, which are slow
} reverb_style;

}  // namespace

Reverb::Reverb() {
    for (std::size_t i = 0; i < lines_.size(); ++i) lines_[i].samples.resize(reverb_style.delays[i]);
}

StereoSample Reverb::next(float input) {
    const ReverbStyle& style = reverb_style;
    float sum = 0;
    for (DelayLine& line : lines_) {
        line.damped += (line.samples[line.position] - line.damped) * style.treble_kept;
        sum += line.damped;
    }
    // Taking half of the sum from each is a Householder reflection, which mixes the lines and keeps their energy.
    for (DelayLine& line : lines_) {
        line.samples[line.position] = input + style.floor + (line.damped - sum / 2) * style.feedback;
        if (++line.position == line.samples.size()) line.position = 0;
    }
    return {(lines_[0].damped - lines_[2].damped) * style.gain, (lines_[1].damped - lines_[3].damped) * style.gain};
}

}  // namespace farplane::audio
