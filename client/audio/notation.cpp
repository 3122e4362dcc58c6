#include "client/audio/notation.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>
#include <string>

namespace farplane::audio {
namespace {

[[noreturn]] void misread(std::string_view text, std::string_view why) {
    throw std::invalid_argument("the music has \"" + std::string(text) + "\", which " + std::string(why));
}

std::vector<std::string_view> parts_between(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(separator), text.size());
        if (end > 0) parts.push_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

int read_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) misread(text, "is no number");
    return number;
}

// Takes a letter and any sharp or flat from the front of the text. Gives the semitones above C.
int take_note_name(std::string_view& text) {
    constexpr std::string_view keys_from_c = "C D EF G A B";
    const std::size_t key = text.empty() ? std::string_view::npos : keys_from_c.find(text.front());
    if (key == std::string_view::npos) misread(text, "is no note");
    text.remove_prefix(1);
    int semitones = static_cast<int>(key);
    if (text.starts_with('#') || text.starts_with('b')) {
        semitones += text.front() == '#' ? 1 : -1;
        text.remove_prefix(1);
    }
    return semitones;
}

int read_pitch(std::string_view text) {
    const int semitones = take_note_name(text);
    return (read_number(text) + 1) * octave + semitones;
}

std::vector<WrittenNote> read_bar(std::string_view text) {
    std::vector<WrittenNote> notes;
    int step = 0;
    for (const std::string_view word : parts_between(text, ' ')) {
        const std::vector<std::string_view> parts = parts_between(word, ':');
        if (parts.size() != 2) misread(word, "is not a note and a length");
        const int length = read_number(parts[1]);
        if (parts[0] != "r") notes.push_back({step, length, read_pitch(parts[0])});
        step += length;
    }
    if (step != steps_per_bar) misread(text, "is not one bar long");
    return notes;
}

int pitch_class(int pitch) { return (pitch % octave + octave) % octave; }

Chord read_chord(std::string_view text) {
    const int root = pitch_class(take_note_name(text));
    if (text.empty()) return {root, {0, 4, 7}};
    if (text == "m") return {root, {0, 3, 7}};
    if (text == "sus") return {root, {0, 5, 7}};
    misread(text, "is no kind of chord");
}

}  // namespace

int Chord::tone(int index, int lowest) const {
    const auto count = static_cast<int>(intervals.size());
    const int first_root = lowest + pitch_class(root - lowest);
    return first_root + index / count * octave + intervals[static_cast<std::size_t>(index % count)];
}

bool Chord::has(int pitch) const { return std::ranges::count(intervals, pitch_class(pitch - root)) > 0; }

std::vector<std::vector<WrittenNote>> read_melody(std::string_view text) {
    std::vector<std::vector<WrittenNote>> bars;
    for (const std::string_view bar : parts_between(text, '|')) bars.push_back(read_bar(bar));
    return bars;
}

std::vector<Chord> read_chords(std::string_view text) {
    std::vector<Chord> chords;
    for (const std::string_view word : parts_between(text, ' ')) chords.push_back(read_chord(word));
    return chords;
}

std::vector<WrittenNote> read_pattern(std::string_view text) {
    if (!text.empty() && std::ssize(text) != steps_per_bar) misread(text, "is not one bar long");
    std::vector<WrittenNote> notes;
    for (int step = 0; const char mark : text) {
        if (mark >= '1' && mark <= '9') {
            notes.push_back({step, 1, mark - '1'});
        } else if (mark == '-' && !notes.empty()) {
            ++notes.back().length;
        } else if (mark != '.') {
            misread(text, "is no pattern");
        }
        ++step;
    }
    return notes;
}

float hertz_of(int pitch) {
    constexpr int concert_a = 69;
    constexpr float concert_a_hertz = 440;
    return concert_a_hertz * std::exp2(static_cast<float>(pitch - concert_a) / octave);
}

}  // namespace farplane::audio
