#pragma once

#include <cstdint>

namespace farplane::audio {

// What the music is about. The four moods of a fight are in order of heat, and share their themes.
enum class Mood : std::uint8_t { silence, title, calm, tension, battle, climax, victory, defeat };

[[nodiscard]] constexpr bool is_fight(Mood mood) { return mood >= Mood::calm && mood <= Mood::climax; }

// Whether the music can pass from one to the other without starting a new piece.
[[nodiscard]] constexpr bool share_themes(Mood a, Mood b) { return a == b || (is_fight(a) && is_fight(b)); }

}  // namespace farplane::audio
