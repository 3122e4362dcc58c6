#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "client/audio/mood.hpp"

namespace farplane::audio {

// A melody over its chords, bar for bar, as notation.hpp reads them.
struct Section {
    std::string_view chords;
    std::string_view melody;
};

struct Theme {
    std::string_view name;
    float beats_per_minute = 0;
    std::vector<Section> sections;  // a form calls them A, B and C
};

// None for silence.
[[nodiscard]] std::span<const Theme> themes_for(Mood mood);

}  // namespace farplane::audio
