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
    cruise,
    chat,
    menu_move,
    menu_accept,
    menu_back,
};

inline constexpr std::size_t sound_count = static_cast<std::size_t>(Sound::menu_back) + 1;

struct SoundClip {
    std::vector<float> samples;  // mono, from -1 to 1
    float half_distance = 0;     // the units at which it is half as loud
};

// The same every time.
[[nodiscard]] SoundClip synthesise(Sound sound);

}  // namespace farplane::audio
