#pragma once

#include <cstdint>
#include <span>

#include "client/audio/synthesiser.hpp"

namespace farplane::audio {

enum class Instrument : std::uint8_t {
    brass,
    horn,
    reed,
    flute,
    bell,
    strings,
    harp,
    pluck,
    soft_bass,
    hard_bass,
    kick,
    snare,
    hat,
    tom,
    cymbal,
};

// How an instrument sounds: two oscillators under one envelope. Times are in seconds.
struct Patch {
    Wave wave{};
    Wave second_wave{};
    float second_ratio = 1;  // of its pitch to the first's
    float second_gain = 1;

    float attack = 0.003F;
    float decay = 0.3F;     // it falls toward the sustain level by a factor of e in this time
    float sustain = 0;      // of the peak
    float release = 0.05F;  // likewise toward silence, once the note has ended

    float brightness = 4;  // the filter's cutoff over the pitch
    float bite = 0;        // added to the brightness at the envelope's peak
    float drop = 0;        // a drum starts this share above its pitch, and falls to it at once
    float vibrato = 0;     // as a share of the pitch
    float low_cut_hertz = 20;

    float gain = 0;
    float pan = 0;     // from -1 at the left to 1 at the right
    float spread = 0;  // the oscillators are this far to either side of that
    float reverb = 0;  // the share that is sent to it
};

[[nodiscard]] Patch patch_of(Instrument instrument);

struct StereoSample {
    float left = 0;
    float right = 0;
};

// One note of an instrument, as it sounds.
class InstrumentVoice {
public:
    InstrumentVoice(Instrument instrument, float hertz, float gain, int held_samples, std::uint64_t seed);

    // Adds its next samples to both, which are of one length.
    void add_to(std::span<StereoSample> dry, std::span<float> reverb_send);

    void let_go() { held_samples_ = 0; }
    [[nodiscard]] bool is_over() const;

private:
    [[nodiscard]] float next_level();

    Patch patch_;
    Oscillator first_;
    Oscillator second_;
    float hertz_;
    float gain_;
    int held_samples_;
    int age_ = 0;  // in samples
    float level_ = 0;
    float drop_;
    float first_lows_ = 0;  // what the low cut takes away
    float second_lows_ = 0;
};

}  // namespace farplane::audio
