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

constexpr struct DuckingStyle {
    float gain = 0.35F;                   // 9 dB down
    float attack = 100.0F / sample_rate;  // the share of the way that each sample goes
    float release = 5.0F / sample_rate;
} ducking_style;

float to_float(Fixed value) { return static_cast<float>(value.to_double()); }

}  // namespace

Mixer::Mixer(std::uint64_t seed) : music_(seed) {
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
    if (is_radio_cue(sound)) {
        const auto is_same = [&](const Voice& other) { return other.samples.data() == voice.samples.data(); };
        if (std::ranges::none_of(radio_voices_, is_same)) radio_voices_.push_back(voice);
        return;
    }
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

void Mixer::set_mood(Mood mood) {
    const std::scoped_lock lock(mutex_);
    mood_ = mood;
}

void Mixer::set_volumes(const Volumes& volumes) {
    const std::scoped_lock lock(mutex_);
    volumes_ = volumes;
}

void Mixer::stop_sounds() {
    const std::scoped_lock lock(mutex_);
    voices_.clear();
    radio_voices_.clear();
}

void Mixer::mix(std::span<std::int16_t> stereo) {
    std::unique_lock lock(mutex_);
    const Mood mood = volumes_.music > 0 ? mood_ : Mood::silence;
    lock.unlock();
    music_samples_.resize(stereo.size() / 2);
    music_.render(mood, music_samples_);
    lock.lock();

    const auto next_of = [](std::vector<Voice>& voices) {
        StereoSample sum;
        for (Voice& voice : voices) {
            const float sample = voice.next();
            sum.left += sample * voice.left;
            sum.right += sample * voice.right;
        }
        return sum;
    };
    for (std::size_t i = 0; i < music_samples_.size(); ++i) {
        const float hum = next_hum();
        const float ducking = next_ducking();
        const StereoSample effects = next_of(voices_);
        const StereoSample radio = next_of(radio_voices_);
        // tanh bends a pile of explosions under the limit instead of clipping it. That comes before the ducking, so
        // that a cue has room however large the pile is.
        const auto mixed = [&](float StereoSample::* ear) {
            const float rest =
                std::tanh(hum + effects.*ear * volumes_.effects + music_samples_[i].*ear * volumes_.music);
            const float sum = std::clamp(rest * ducking + radio.*ear * volumes_.radio, -1.0F, 1.0F);
            return static_cast<std::int16_t>(sum * volumes_.master * std::numeric_limits<std::int16_t>::max());
        };
        stereo[2 * i] = mixed(&StereoSample::left);
        stereo[2 * i + 1] = mixed(&StereoSample::right);
    }
    const auto has_ended = [](const Voice& voice) { return voice.importance() <= 0; };
    std::erase_if(voices_, has_ended);
    std::erase_if(radio_voices_, has_ended);
}

float Mixer::next_ducking() {
    const DuckingStyle& style = ducking_style;
    if (!radio_voices_.empty() && volumes_.radio > 0) {
        ducking_ += (style.gain - ducking_) * style.attack;
    } else {
        ducking_ += (1 - ducking_) * style.release;
    }
    return ducking_;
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
