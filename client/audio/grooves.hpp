#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "client/audio/instruments.hpp"
#include "client/audio/mood.hpp"

namespace farplane::audio {

// One bar of each drum, as read_pattern takes it. A digit is how hard it is struck, up to 9.
struct DrumPattern {
    std::string_view kick;
    std::string_view snare;
    std::string_view hat;
    std::string_view tom;
};

// An instrument that plays one of several patterns over each bar's chord.
struct ChordPart {
    Instrument instrument{};
    std::vector<std::string_view> patterns;
};

enum class MelodyRule : std::uint8_t {
    as_in_form,   // in the sections that the form has in capitals
    fragments,    // of those, only the first two bars of every four
    always_full,  // in every section, with a second voice under it
};

// How a mood plays a theme. Each section takes one of the leads, and one pattern from each list.
struct Groove {
    float pace = 1;  // multiplies the theme's tempo
    float gain = 1;
    std::vector<Instrument> leads;
    MelodyRule melody{};
    int melody_shift = 0;  // in semitones
    ChordPart bass;
    ChordPart figure;
    std::vector<DrumPattern> drums;
    std::vector<DrumPattern> fills;  // for a section's last bar
    bool has_cymbal = false;         // on a section's first beat
};

[[nodiscard]] const Groove& groove_for(Mood mood);

}  // namespace farplane::audio
