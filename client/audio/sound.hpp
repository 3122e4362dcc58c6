#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace farplane::audio {

inline constexpr int sample_rate = 44100;

enum class Sound : std::uint8_t {
    light_shot,
    heavy_shot,
    scatter_shot,
    drain_shot,
    beam_shot,
    steady_beam,
    repair_shot,
    repaired,
    mine_laid,
    launch,
    flare,
    impact,
    detonation,
    explosion,
    large_explosion,
    hit_confirmed,
    kill_confirmed,
    shield_hit,
    hull_hit,
    collision,
    pickup,
    spawn,
    lock_gained,
    good_news,
    bad_news,
    lock_tick,
    lock_warning,
    missile_warning,
    radio_order,
    radio_mark,
    radio_help,
    radio_answer,
    cruise,
    chat,
    menu_move,
    menu_accept,
    menu_back,
};

inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::menu_back) + 1;

// A radio cue must be heard: it has a volume of its own, and everything else is turned down while it sounds.
// `good_news` and `bad_news` are those of an objective, and the last three are a wing's calls.
[[nodiscard]] constexpr bool is_radio_cue(Sound sound) {
    using enum Sound;
    return sound == missile_warning || sound == radio_order || sound == good_news || sound == bad_news ||
           sound == radio_mark || sound == radio_help || sound == radio_answer;
}

struct SoundClip {
    std::vector<float> samples;  // mono, from -1 to 1
    float half_distance = 0;     // the units at which it is half as loud
};

// The same every time.
[[nodiscard]] SoundClip synthesise(Sound sound);

}  // namespace farplane::audio
