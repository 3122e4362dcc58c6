#include "client/audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace farplane {
namespace {

constexpr float faintest = 0.02F;
constexpr float widest_pan = 0.9F;
constexpr float head_radius = 60;  // units: what is nearer than this draws toward the middle
constexpr Fixed pitch_spread = 0.05_fx;
constexpr float hum_response = 6.0F / sample_rate;

float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

}  // namespace

Mixer::Mixer() {
    for (std::size_t i = 0; i < sound_count; ++i) recordings_[i] = synthesise(static_cast<Sound>(i));
    voices_.reserve(max_voices);
}

void Mixer::play(Sound sound, std::optional<Vec3> offset) {
    const Recording& recording = recordings_[static_cast<std::size_t>(sound)];
    const Vec3 at = offset.value_or(Vec3{});
    const float distance = to_float(length(at));
    const float gain = 1 / (1 + distance / recording.half_distance);
    if (gain < faintest) return;
    const float pan = widest_pan * to_float(at.x) / std::max(distance, head_radius);
    const float behind = std::max(-to_float(at.z), 0.0F) / std::max(distance, head_radius);

    const std::scoped_lock lock(mutex_);
    const Voice voice{.samples = recording.samples,
                      .rate = offset ? 1 + to_float(random_.between(-pitch_spread, pitch_spread)) : 1,
                      .left = gain * std::sqrt((1 - pan) / 2),
                      .right = gain * std::sqrt((1 + pan) / 2),
                      .clarity = std::sqrt(gain) * (1 - behind / 2)};
    if (voices_.size() < max_voices) {
        voices_.push_back(voice);
    } else if (Voice& quietest = *std::ranges::min_element(voices_, {}, &Voice::importance);
               quietest.importance() < voice.importance()) {
        quietest = voice;
    }
}

void Mixer::set_hum(Hum hum) {
    const std::scoped_lock lock(mutex_);
    wanted_hum_ = hum;
}

void Mixer::set_volume(float volume) {
    const std::scoped_lock lock(mutex_);
    volume_ = volume;
}

void Mixer::mix(std::span<std::int16_t> stereo) {
    const std::scoped_lock lock(mutex_);
    // tanh bends a pile of explosions under the limit instead of clipping it.
    const auto to_sample = [this](float sum) {
        return static_cast<std::int16_t>(std::tanh(sum) * volume_ * std::numeric_limits<std::int16_t>::max());
    };
    for (std::size_t i = 0; i + 1 < stereo.size(); i += 2) {
        float left = next_hum();
        float right = left;
        for (Voice& voice : voices_) {
            const float sample = voice.next();
            left += sample * voice.left;
            right += sample * voice.right;
        }
        stereo[i] = to_sample(left);
        stereo[i + 1] = to_sample(right);
    }
    std::erase_if(voices_, [](const Voice& voice) { return voice.importance() <= 0; });
}

float Mixer::next_hum() {
    hum_.loudness += (wanted_hum_.loudness - hum_.loudness) * hum_response;
    hum_.speed += (wanted_hum_.speed - hum_.speed) * hum_response;
    // Left to fade for ever, these would reach denormal numbers, which are slow.
    if (wanted_hum_.loudness == 0 && hum_.loudness < faintest * faintest) hum_ = {};
    const float hertz = 42 + 30 * hum_.speed;
    const float drone = turbine_.next(hertz, hertz * 4) * 0.07F + rumble_.next(0, 90 + 220 * hum_.speed) * 0.16F;
    return drone * hum_.loudness * (0.5F + 0.5F * hum_.speed);
}

float Mixer::Voice::importance() const {
    return (left + right) * (1 - position / static_cast<float>(samples.size() - 1));
}

float Mixer::Voice::next() {
    const auto index = static_cast<std::size_t>(position);
    if (index + 1 >= samples.size()) return 0;
    filtered += (std::lerp(samples[index], samples[index + 1], position - std::floor(position)) - filtered) * clarity;
    position += rate;
    return filtered;
}

}  // namespace farplane
