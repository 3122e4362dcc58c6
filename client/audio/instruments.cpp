#include "client/audio/instruments.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/audio/sound.hpp"

namespace farplane::audio {
namespace {

constexpr float inaudible_level = 0.002F;
constexpr float drop_seconds = 0.025F;
constexpr float vibrato_hertz = 5.3F;
constexpr float vibrato_onset_seconds = 0.45F;

// The share of a gap that each sample closes, if it shrinks by a factor of e in that time.
constexpr float rate_for(float seconds) { return 1 / (seconds * sample_rate); }

// From -1 to 1, once it has set in.
float vibrato_at(float seconds) {
    const float cycles = seconds * vibrato_hertz;
    const float swing = 4 * std::abs(cycles - std::floor(cycles) - 0.5F) - 1;
    return swing * std::min(seconds / vibrato_onset_seconds, 1.0F);
}

// Of equal power at any place.
StereoSample gains_at(float pan) { return {std::sqrt((1 - pan) / 2), std::sqrt((1 + pan) / 2)}; }

}  // namespace

// Each has a line for its oscillators, its envelope, its tone and its place in the mix.
// clang-format off
Patch patch_of(Instrument instrument) {
    using enum Wave;
    switch (instrument) {
    case Instrument::brass:
        return {.wave = saw, .second_wave = saw, .second_ratio = 1.004F,
                .attack = 0.03F, .decay = 0.25F, .sustain = 0.7F, .release = 0.06F,
                .brightness = 1.5F, .bite = 5, .vibrato = 0.006F,
                .gain = 0.105F, .spread = 0.25F, .reverb = 0.35F};
    case Instrument::horn:
        return {.wave = saw, .second_wave = triangle, .second_ratio = 0.5F,
                .attack = 0.05F, .decay = 0.5F, .sustain = 0.8F, .release = 0.1F,
                .brightness = 1.2F, .bite = 1.6F, .vibrato = 0.004F,
                .gain = 0.115F, .pan = -0.15F, .reverb = 0.45F};
    case Instrument::reed:
        return {.wave = square, .second_wave = saw, .second_ratio = 0.997F, .second_gain = 0.4F,
                .attack = 0.012F, .decay = 0.2F, .sustain = 0.7F, .release = 0.05F,
                .brightness = 2.5F, .bite = 3, .vibrato = 0.008F,
                .gain = 0.085F, .pan = 0.1F, .spread = 0.2F, .reverb = 0.3F};
    case Instrument::flute:
        return {.wave = triangle, .second_wave = sine, .second_ratio = 2, .second_gain = 0.15F,
                .attack = 0.07F, .decay = 0.6F, .sustain = 0.75F, .release = 0.12F,
                .brightness = 5, .vibrato = 0.007F,
                .gain = 0.14F, .pan = 0.1F, .reverb = 0.55F};
    case Instrument::bell:
        return {.wave = sine, .second_wave = sine, .second_ratio = 4.01F, .second_gain = 0.18F,
                .decay = 0.55F, .release = 0.35F,
                .gain = 0.15F, .pan = -0.1F, .spread = 0.3F, .reverb = 0.7F};
    case Instrument::strings:
        return {.wave = saw, .second_wave = saw, .second_ratio = 1.007F,
                .attack = 0.3F, .decay = 1, .sustain = 0.9F, .release = 0.2F,
                .brightness = 4,
                .gain = 0.04F, .spread = 0.7F, .reverb = 0.5F};
    case Instrument::harp:
        return {.wave = triangle, .second_wave = saw, .second_ratio = 1.002F, .second_gain = 0.25F,
                .decay = 0.3F, .release = 0.2F,
                .brightness = 2, .bite = 4,
                .gain = 0.085F, .pan = 0.35F, .reverb = 0.6F};
    case Instrument::pluck:
        return {.wave = saw, .second_wave = square, .second_ratio = 1.005F, .second_gain = 0.5F,
                .decay = 0.09F, .release = 0.04F,
                .brightness = 1.5F, .bite = 8,
                .gain = 0.07F, .pan = -0.3F, .spread = 0.3F, .reverb = 0.3F};
    case Instrument::soft_bass:
        return {.wave = sine, .second_wave = triangle, .second_ratio = 2, .second_gain = 0.4F,
                .attack = 0.03F, .decay = 0.9F, .sustain = 0.55F, .release = 0.1F,
                .gain = 0.11F};
    case Instrument::hard_bass:
        return {.wave = saw, .second_wave = sine, .second_gain = 0.6F,
                .attack = 0.005F, .decay = 0.14F, .sustain = 0.5F, .release = 0.025F,
                .brightness = 3, .bite = 11,
                .gain = 0.2F};
    case Instrument::kick:
        return {.wave = sine, .second_wave = noise, .second_gain = 0.15F,
                .attack = 0.001F, .decay = 0.08F, .release = 0.08F,
                .bite = 10, .drop = 2,
                .gain = 0.33F};
    case Instrument::snare:
        return {.wave = noise, .second_wave = triangle, .second_gain = 0.7F,
                .attack = 0.001F, .decay = 0.06F, .release = 0.06F,
                .brightness = 35, .drop = 0.4F, .low_cut_hertz = 150,
                .gain = 0.24F, .pan = 0.1F, .reverb = 0.3F};
    case Instrument::hat:
        return {.wave = noise, .second_wave = square, .second_ratio = 2.76F, .second_gain = 0.15F,
                .attack = 0.001F, .decay = 0.022F, .release = 0.022F,
                .brightness = 12, .low_cut_hertz = 6000,
                .gain = 0.2F, .pan = 0.4F, .reverb = 0.1F};
    case Instrument::tom:
        return {.wave = sine, .second_wave = noise, .second_gain = 0.3F,
                .attack = 0.002F, .decay = 0.17F, .release = 0.17F,
                .bite = 4, .drop = 0.6F,
                .gain = 0.2F, .pan = -0.25F, .reverb = 0.35F};
    case Instrument::cymbal:
        return {.wave = noise, .second_wave = noise,
                .decay = 0.5F, .release = 0.5F,
                .brightness = 4, .bite = 6, .low_cut_hertz = 3500,
                .gain = 0.13F, .spread = 0.8F, .reverb = 0.3F};
    }
    return {};
}
// clang-format on

InstrumentVoice::InstrumentVoice(Instrument instrument, float hertz, float gain, int held_samples, std::uint64_t seed)
    : patch_(patch_of(instrument)),
      first_(patch_.wave, seed),
      second_(patch_.second_wave, ~seed),
      hertz_(hertz),
      gain_(gain * patch_.gain),
      held_samples_(held_samples),
      drop_(patch_.drop) {}

bool InstrumentVoice::is_over() const {
    const bool is_rising = age_ < held_samples_ && static_cast<float>(age_) < patch_.attack * sample_rate;
    return !is_rising && level_ < inaudible_level;
}

float InstrumentVoice::next_level() {
    if (age_ >= held_samples_) {
        level_ -= level_ * rate_for(patch_.release);
    } else if (static_cast<float>(age_) < patch_.attack * sample_rate) {
        level_ += rate_for(patch_.attack);
    } else {
        level_ += (patch_.sustain - level_) * rate_for(patch_.decay);
    }
    ++age_;
    return level_;
}

void InstrumentVoice::add_to(std::span<StereoSample> dry, std::span<float> reverb_send) {
    const StereoSample first_gains = gains_at(patch_.pan - patch_.spread);
    const StereoSample second_gains = gains_at(patch_.pan + patch_.spread);
    const float low_cut = 1 - std::exp(-2 * std::numbers::pi_v<float> * patch_.low_cut_hertz / sample_rate);
    for (std::size_t i = 0; i < dry.size() && !is_over(); ++i) {
        const float level = next_level();
        if (drop_ > inaudible_level) drop_ -= drop_ * rate_for(drop_seconds);
        const float hertz = hertz_ * (1 + drop_ + patch_.vibrato * vibrato_at(static_cast<float>(age_) / sample_rate));
        const float cutoff = hertz * (patch_.brightness + patch_.bite * level);
        float first = first_.next(hertz, cutoff);
        float second = second_.next(hertz * patch_.second_ratio, cutoff);
        first_lows_ += (first - first_lows_) * low_cut;
        second_lows_ += (second - second_lows_) * low_cut;
        first = (first - first_lows_) * level * gain_;
        second = (second - second_lows_) * level * gain_ * patch_.second_gain;

        dry[i].left += first * first_gains.left + second * second_gains.left;
        dry[i].right += first * first_gains.right + second * second_gains.right;
        reverb_send[i] += (first + second) * patch_.reverb;
    }
}

}  // namespace farplane::audio
