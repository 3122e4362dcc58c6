#pragma once

#include <array>
#include <string_view>
#include <vector>

// How music is written down. A bar has four beats of four steps. A pitch is a MIDI number: 60 is middle C, or "C4", and
// each 1 is a semitone. The readers throw std::invalid_argument for a slip of the pen.

namespace farplane::audio {

inline constexpr int steps_per_beat = 4;
inline constexpr int steps_per_bar = 16;
inline constexpr int octave = 12;

struct WrittenNote {
    int step = 0;  // from the start of its bar
    int length = 0;
    int pitch = 0;

    friend bool operator==(const WrittenNote&, const WrittenNote&) = default;
};

struct Chord {
    int root = 0;                    // semitones above C, from 0 to 11
    std::array<int, 3> intervals{};  // from the root

    // Tone 0 is the first root at or above `lowest`. Tones 1 and 2 complete the chord, and 3 is the next root.
    [[nodiscard]] int tone(int index, int lowest) const;
    [[nodiscard]] bool has(int pitch) const;
};

// Bars between bar lines, as in "D5:6 F#5:2 r:4 Bb4:4 | ...": a note or `r` for a rest, and its length in steps.
[[nodiscard]] std::vector<std::vector<WrittenNote>> read_melody(std::string_view text);

// One for each bar, as in "Dm Bb Asus A".
[[nodiscard]] std::vector<Chord> read_chords(std::string_view text);

// One bar with a character for each step, as in "1--.3-4-". A digit strikes a note, `-` holds it and `.` is a rest.
// The note's `pitch` is the digit less one, which the caller takes for a tone of the chord, or for a drum's force.
[[nodiscard]] std::vector<WrittenNote> read_pattern(std::string_view text);

[[nodiscard]] float hertz_of(int pitch);

}  // namespace farplane::audio
