#include "client/audio/mixer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace farplane::audio {
namespace {

constexpr float faintest = 0.02F;
constexpr float widest_pan = 0.9F;
constexpr float head_radius = 60;  // units: what is nearer than this draws toward the middle
constexpr Fixed pitch_spread = 0.05_fx;

// The engine is a saw wave under filtered noise. Each pitch is a base, plus so much at top speed.
constexpr struct EngineSoundStyle {
    float response = 6.0F / sample_rate;  // the share of a change that each sample follows
    float turbine_hertz = 42;
    float turbine_hertz_per_speed = 30;
    float turbine_harmonics = 4;
    float turbine_gain = 0.07F;
    float rumble_hertz = 90;
    float rumble_hertz_per_speed = 220;
    float rumble_gain = 0.16F;
    float idle_loudness = 0.5F;
    float loudness_per_speed = 0.5F;
} engine_sound_style;

float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

}  // namespace

Mixer::Mixer() {
    for (std::size_t i = 0; i < sound_count; ++i) clips_[i] = synthesise(static_cast<Sound>(i));
    voices_.reserve(max_voices);
}

void Mixer::play(Sound sound, std::optional<Vec3> offset) {
    const SoundClip& clip = clips_[static_cast<std::size_t>(sound)];
    const Vec3 at = offset.value_or(Vec3{});
    const float distance = to_float(length(at));
    const float gain = 1 / (1 + distance / clip.half_distance);
    if (gain < faintest) return;
    const float pan = widest_pan * to_float(at.x) / std::max(distance, head_radius);
    const float behind = std::max(-to_float(at.z), 0.0F) / std::max(distance, head_radius);

    const std::scoped_lock lock(mutex_);
    const Voice voice{.samples = clip.samples,
                      .rate = offset ? 1 + to_float(random_.between(-pitch_spread, pitch_spread)) : 1,
                      .left = gain * std::sqrt((1 - pan) / 2),
                      .right = gain * std::sqrt((1 + pan) / 2),
                      .low_pass = std::sqrt(gain) * (1 - behind / 2)};
    if (voices_.size() < max_voices) {
        voices_.push_back(voice);
        return;
    }
    Voice& quietest = *std::ranges::min_element(voices_, {}, &Voice::importance);
    if (quietest.importance() < voice.importance()) quietest = voice;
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
    const EngineSoundStyle& style = engine_sound_style;
    hum_.loudness += (wanted_hum_.loudness - hum_.loudness) * style.response;
    hum_.speed += (wanted_hum_.speed - hum_.speed) * style.response;
    // Left to fade for ever, these would reach denormal numbers, which are slow.
    if (wanted_hum_.loudness == 0 && hum_.loudness < faintest * faintest) hum_ = {};
    const float hertz = style.turbine_hertz + style.turbine_hertz_per_speed * hum_.speed;
    const float turbine = turbine_.next(hertz, hertz * style.turbine_harmonics);
    const float rumble = rumble_.next(0, style.rumble_hertz + style.rumble_hertz_per_speed * hum_.speed);
    const float drone = turbine * style.turbine_gain + rumble * style.rumble_gain;
    return drone * hum_.loudness * (style.idle_loudness + style.loudness_per_speed * hum_.speed);
}

float Mixer::Voice::importance() const {
    return (left + right) * (1 - position / static_cast<float>(samples.size() - 1));
}

float Mixer::Voice::next() {
    const auto index = static_cast<std::size_t>(position);
    if (index + 1 >= samples.size()) return 0;
    const float sample = std::lerp(samples[index], samples[index + 1], position - std::floor(position));
    filtered += (sample - filtered) * low_pass;
    position += rate;
    return filtered;
}

}  // namespace farplane::audio
