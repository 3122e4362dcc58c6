#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "client/audio/grooves.hpp"
#include "client/audio/notation.hpp"
#include "client/audio/themes.hpp"
#include "shared/math/random.hpp"

namespace farplane::audio {

struct PlayedNote {
    int step = 0;
    int length = 0;
    int pitch = 0;
    Instrument instrument{};
    float gain = 0;

    friend auto operator<=>(const PlayedNote&, const PlayedNote&) = default;
};

struct Bar {
    std::vector<PlayedNote> notes;  // in order of their steps
    float beats_per_minute = 120;
};

// Turns the themes into bars for the whole band. It plays every theme once, in a shuffled order, before any comes
// again, and gives each playing a key and a form. The mood may change at any bar, and the theme goes on.
class Arranger {
public:
    explicit Arranger(std::uint64_t seed) : random_(seed) {}

    // Victory and defeat play once, and then the bars are empty.
    [[nodiscard]] Bar next_bar(Mood mood);

private:
    void begin_theme();
    void begin_section();
    void add_melody(const Groove& groove, Bar& bar) const;
    void add_harmony(const Groove& groove, Bar& bar) const;
    void add_drums(const Groove& groove, Bar& bar) const;
    [[nodiscard]] Chord chord() const;

    Random random_;
    Mood mood_ = Mood::silence;
    std::vector<const Theme*> fight_themes_left_;  // the next is last
    const Theme* theme_ = nullptr;
    int key_ = 0;              // semitones from the written pitch
    bool key_lifted_ = false;  // by a climax
    std::string_view form_left_;

    // Of the section that is playing.
    std::vector<Chord> chords_;
    std::vector<std::vector<WrittenNote>> melody_;
    bool features_melody_ = false;
    std::uint64_t section_seed_ = 0;
    std::size_t bar_ = 0;
};

}  // namespace farplane::audio
