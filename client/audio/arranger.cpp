#include "client/audio/arranger.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace farplane::audio {
namespace {

// A form lists a theme's sections in the order that they play. A small letter is a section without its melody.
constexpr std::array<std::string_view, 5> long_forms{"aABAcCBA", "aAABCbBA", "bABCaACB", "cABaBCAC", "aACBbACA"};
constexpr std::string_view title_form = "ABACbBCa";
constexpr std::string_view closing_form = "A";

constexpr int lowest_key = -4;
constexpr int highest_key = 1;
constexpr int climax_lift = 2;

// The pitch from which each part stacks its chord.
constexpr int bass_register = 34;
constexpr int strings_register = 52;
constexpr int figure_register = 50;

constexpr int least_harmony_interval = 3;
constexpr float harmony_gain = 0.6F;
constexpr float off_beat_gain = 0.8F;

struct Drum {
    std::string_view DrumPattern::* pattern;
    Instrument instrument;
    int pitch;
};

constexpr std::array<Drum, 4> drum_kit{{{&DrumPattern::kick, Instrument::kick, 31},
                                        {&DrumPattern::snare, Instrument::snare, 54},
                                        {&DrumPattern::hat, Instrument::hat, 90},
                                        {&DrumPattern::tom, Instrument::tom, 43}}};
constexpr int cymbal_pitch = 88;
constexpr float hardest_stroke = 9;

// Each list has a stream of its own, so that a section makes the same choice from it in every bar.
enum class Choice : std::uint8_t { lead, bass, figure, drums, fill };

template <typename Item>
const Item& chosen(const std::vector<Item>& items, std::uint64_t section_seed, Choice choice) {
    Random random(section_seed + static_cast<std::uint64_t>(choice));
    return items[random.below(static_cast<std::uint32_t>(items.size()))];
}

int harmony_under(int pitch, const Chord& chord) {
    int lower = pitch - least_harmony_interval;
    while (!chord.has(lower)) --lower;
    return lower;
}

void add_pattern(Instrument instrument, std::string_view pattern, const Chord& chord, int lowest, Bar& bar) {
    for (const WrittenNote& note : read_pattern(pattern)) {
        const float gain = note.step % steps_per_beat == 0 ? 1 : off_beat_gain;
        bar.notes.push_back({note.step, note.length, chord.tone(note.pitch, lowest), instrument, gain});
    }
}

}  // namespace

Bar Arranger::next_bar(Mood mood) {
    const bool goes_on = share_themes(std::exchange(mood_, mood), mood);
    if (mood == Mood::silence) return {};
    if (!goes_on) {
        begin_theme();
    } else if (bar_ == chords_.size() && !form_left_.empty()) {
        begin_section();
    } else if (bar_ == chords_.size()) {
        if (mood == Mood::victory || mood == Mood::defeat) return {};
        begin_theme();
    }

    const Groove& groove = groove_for(mood);
    Bar bar{.beats_per_minute = theme_->beats_per_minute * groove.pace};
    add_melody(groove, bar);
    add_harmony(groove, bar);
    add_drums(groove, bar);
    for (PlayedNote& note : bar.notes) note.gain *= groove.gain;
    std::ranges::sort(bar.notes);
    ++bar_;
    return bar;
}

void Arranger::begin_theme() {
    const std::span<const Theme> themes = themes_for(mood_);
    key_lifted_ = false;
    if (!is_fight(mood_)) {
        theme_ = &themes[random_.below(static_cast<std::uint32_t>(themes.size()))];
        key_ = 0;
        form_left_ = mood_ == Mood::title ? title_form : closing_form;
        return begin_section();
    }
    std::vector<const Theme*>& left = fight_themes_left_;
    if (left.empty()) {
        for (const Theme& theme : themes) {
            left.insert(left.begin() + random_.between(0, static_cast<int>(left.size())), &theme);
        }
        if (left.back() == theme_) std::swap(left.front(), left.back());
    }
    theme_ = left.back();
    left.pop_back();
    key_ = random_.between(lowest_key, highest_key);
    form_left_ = long_forms.at(random_.below(static_cast<std::uint32_t>(long_forms.size())));
    begin_section();
}

void Arranger::begin_section() {
    const char letter = form_left_.front();
    form_left_.remove_prefix(1);
    features_melody_ = letter < 'a';
    const Section& section = theme_->sections.at(static_cast<std::size_t>(letter - (features_melody_ ? 'A' : 'a')));
    chords_ = read_chords(section.chords);
    melody_ = read_melody(section.melody);
    section_seed_ = random_.next();
    bar_ = 0;
    if (mood_ == Mood::climax && !std::exchange(key_lifted_, true)) key_ += climax_lift;
}

Chord Arranger::chord() const {
    Chord in_key = chords_.at(bar_);
    in_key.root = (in_key.root + key_ + octave) % octave;
    return in_key;
}

void Arranger::add_melody(const Groove& groove, Bar& bar) const {
    const bool is_full = groove.melody == MelodyRule::always_full;
    if (!is_full && !features_melody_) return;
    if (groove.melody == MelodyRule::fragments && bar_ % 4 >= 2) return;
    const Instrument lead = chosen(groove.leads, section_seed_, Choice::lead);
    for (const WrittenNote& note : melody_.at(bar_)) {
        const int pitch = note.pitch + key_ + groove.melody_shift;
        bar.notes.push_back({note.step, note.length, pitch, lead, 1});
        if (!is_full) continue;
        bar.notes.push_back({note.step, note.length, harmony_under(pitch, chord()), Instrument::horn, harmony_gain});
    }
}

// The strings take whichever inversion lies in their octave, so each voice moves little from one chord to the next.
void Arranger::add_harmony(const Groove& groove, Bar& bar) const {
    const Chord now = chord();
    for (int pitch = strings_register; pitch < strings_register + octave; ++pitch) {
        if (now.has(pitch)) bar.notes.push_back({0, steps_per_bar, pitch, Instrument::strings, 1});
    }
    const auto& [bass, bass_patterns] = groove.bass;
    const auto& [figure, figure_patterns] = groove.figure;
    add_pattern(bass, chosen(bass_patterns, section_seed_, Choice::bass), now, bass_register, bar);
    add_pattern(figure, chosen(figure_patterns, section_seed_, Choice::figure), now, figure_register, bar);
}

void Arranger::add_drums(const Groove& groove, Bar& bar) const {
    const bool is_last = bar_ + 1 == chords_.size();
    const DrumPattern& patterns = is_last ? chosen(groove.fills, section_seed_, Choice::fill)
                                          : chosen(groove.drums, section_seed_, Choice::drums);
    for (const Drum& drum : drum_kit) {
        for (const WrittenNote& stroke : read_pattern(patterns.*drum.pattern)) {
            const float force = static_cast<float>(stroke.pitch + 1) / hardest_stroke;
            bar.notes.push_back({stroke.step, 1, drum.pitch, drum.instrument, force});
        }
    }
    if (groove.has_cymbal && bar_ == 0) bar.notes.push_back({0, 1, cymbal_pitch, Instrument::cymbal, 1});
}

}  // namespace farplane::audio
