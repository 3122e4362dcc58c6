#include "client/audio/sound.hpp"

#include <initializer_list>

#include "client/audio/synthesiser.hpp"

namespace farplane::audio {
namespace {

using enum Wave;

// The distances at which a sound is half as loud.
constexpr float nearby = 250;
constexpr float far_off = 900;
constexpr float across_the_arena = 5000;

// Notes that sound together.
SoundClip layered(std::initializer_list<Note> notes, float half_distance = nearby) {
    return {render_notes(notes), half_distance};
}

// Notes one after another, each ringing on under the next.
SoundClip tune(Wave wave, std::initializer_list<float> pitches, float interval, float length, float gain) {
    std::vector<Note> notes;
    for (const float hertz : pitches) {
        notes.push_back({wave, hertz, hertz, length, gain, interval * static_cast<float>(notes.size())});
    }
    return {render_notes(notes), nearby};
}

// The burst of static with which a radio call begins.
constexpr Note squelch{noise, 5000, 2500, 0.05F, 0.3F};

// Each differs from the others in register, rhythm and timbre at once.
SoundClip radio_call(Sound sound) {
    switch (sound) {
    case Sound::radio_order:
        return layered({squelch,
                        {square, 330, 330, 0.14F, 0.3F, 0.06F},
                        {square, 330, 330, 0.14F, 0.3F, 0.19F},
                        {square, 494, 494, 0.4F, 0.3F, 0.32F}});
    case Sound::radio_mark: return layered({squelch, {sine, 2093, 2093, 0.35F, 0.3F, 0.04F}});
    case Sound::radio_help:
        return layered({squelch,
                        {triangle, 600, 1500, 0.17F, 0.5F, 0.05F, 0.03F},
                        {triangle, 600, 1500, 0.17F, 0.5F, 0.2F, 0.03F},
                        {triangle, 600, 1500, 0.17F, 0.5F, 0.35F, 0.03F}});
    default: return layered({{noise, 3000, 1500, 0.04F, 0.6F}, {noise, 3000, 1500, 0.04F, 0.6F, 0.1F}});
    }
}

}  // namespace

// The table of all sounds. Times are in seconds.
//   layered: each note is {wave, from Hz, to Hz, length, gain, start, attack}
//   tune:    wave, {Hz of each note}, time between notes, length of a note, gain
SoundClip synthesise(Sound sound) {
    switch (sound) {
    case Sound::light_shot:
        return layered(
            {{saw, 1900, 240, 0.17F, 0.3F}, {square, 960, 130, 0.13F, 0.14F}, {noise, 6000, 900, 0.04F, 0.3F}});
    case Sound::heavy_shot:
        return layered({{saw, 620, 60, 0.34F, 0.4F}, {sine, 150, 40, 0.3F, 0.5F}, {noise, 3500, 200, 0.2F, 0.7F}});
    case Sound::scatter_shot:
        return layered({{noise, 5200, 300, 0.22F, 1}, {square, 240, 70, 0.16F, 0.24F}, {sine, 130, 45, 0.2F, 0.4F}});
    case Sound::drain_shot:
        return layered({{sine, 260, 1500, 0.2F, 0.26F}, {sine, 273, 1580, 0.2F, 0.26F}, {saw, 130, 750, 0.14F, 0.1F}});
    case Sound::beam_shot:
        return layered({{noise, 9000, 700, 0.09F, 0.7F},
                        {saw, 3200, 110, 0.45F, 0.26F},
                        {sine, 1180, 1120, 0.7F, 0.16F},
                        {sine, 110, 38, 0.35F, 0.45F}},
                       far_off);
    case Sound::steady_beam:
        return layered({{saw, 150, 150, 0.26F, 0.16F, 0, 0.04F}, {triangle, 600, 604, 0.26F, 0.14F, 0, 0.04F}});
    case Sound::repair_shot:
        return layered({{sine, 520, 524, 0.26F, 0.13F, 0, 0.04F}, {sine, 780, 786, 0.26F, 0.1F, 0, 0.04F}});
    case Sound::repaired: return tune(sine, {1047, 1319}, 0.04F, 0.08F, 0.14F);
    case Sound::mine_laid:
        return layered(
            {{square, 140, 60, 0.1F, 0.3F}, {noise, 1500, 200, 0.12F, 0.6F}, {sine, 1400, 1400, 0.08F, 0.2F, 0.2F}});
    case Sound::launch:
        return layered(
            {{sine, 120, 45, 0.15F, 0.5F}, {noise, 400, 3200, 0.9F, 1, 0, 0.08F}, {saw, 90, 260, 0.7F, 0.12F}});
    case Sound::flare: return layered({{sine, 520, 180, 0.07F, 0.35F}, {noise, 9000, 2500, 0.45F, 0.4F, 0.03F, 0.03F}});
    case Sound::impact: return layered({{noise, 2600, 300, 0.11F, 0.6F}, {triangle, 260, 90, 0.07F, 0.2F}});
    case Sound::detonation: return layered({{noise, 2800, 110, 0.7F, 1.6F}, {sine, 130, 36, 0.4F, 0.6F}}, far_off);
    case Sound::explosion:
        return layered({{noise, 3600, 60, 1.5F, 2}, {sine, 96, 26, 0.9F, 0.8F}, {noise, 1400, 90, 0.9F, 1.2F, 0.14F}},
                       far_off);
    case Sound::large_explosion:
        return layered({{noise, 2400, 35, 3.6F, 2.4F},
                        {sine, 66, 20, 2.8F, 0.9F},
                        {noise, 1800, 60, 1.4F, 1.6F, 0.45F},
                        {noise, 1200, 50, 1.8F, 1.5F, 1.05F}},
                       across_the_arena);
    case Sound::hit_confirmed: return layered({{triangle, 1760, 1700, 0.06F, 0.34F}, {sine, 2640, 2600, 0.04F, 0.16F}});
    case Sound::kill_confirmed: return tune(triangle, {880, 1175, 1760}, 0.06F, 0.3F, 0.34F);
    case Sound::shield_hit:
        return layered(
            {{sine, 720, 380, 0.26F, 0.3F}, {sine, 757, 410, 0.26F, 0.3F}, {noise, 7000, 2000, 0.1F, 0.35F}});
    case Sound::hull_hit:
        return layered(
            {{noise, 2200, 150, 0.24F, 1.4F}, {square, 170, 62, 0.2F, 0.36F}, {triangle, 437, 410, 0.3F, 0.2F}});
    case Sound::collision:
        return layered({{noise, 900, 60, 0.55F, 1.8F}, {sine, 84, 30, 0.4F, 0.8F}, {saw, 233, 150, 0.35F, 0.16F}});
    case Sound::pickup: return tune(sine, {659, 831, 988, 1319}, 0.05F, 0.2F, 0.26F);
    case Sound::spawn:
        return layered({{triangle, 110, 880, 0.7F, 0.4F, 0, 0.25F}, {noise, 200, 5000, 0.6F, 0.6F, 0, 0.3F}});
    case Sound::lock_gained: return tune(square, {1319, 1319, 1760}, 0.07F, 0.14F, 0.15F);
    case Sound::good_news: return tune(saw, {392, 523, 659, 784}, 0.11F, 0.7F, 0.3F);
    case Sound::bad_news: return tune(saw, {392, 311, 262, 196}, 0.15F, 0.7F, 0.3F);
    case Sound::lock_tick: return tune(square, {988}, 0, 0.04F, 0.12F);
    case Sound::lock_warning: return tune(triangle, {587, 587}, 0.1F, 0.09F, 0.3F);
    case Sound::missile_warning: return tune(square, {1245, 880}, 0.09F, 0.14F, 0.6F);
    case Sound::radio_order:
    case Sound::radio_mark:
    case Sound::radio_help:
    case Sound::radio_answer: return radio_call(sound);
    case Sound::cruise:
        return layered({{noise, 4000, 200, 1.1F, 1.1F, 0, 0.04F}, {sine, 55, 220, 0.9F, 0.4F, 0, 0.05F}});
    case Sound::chat: return tune(sine, {1047, 1397}, 0.06F, 0.12F, 0.16F);
    case Sound::menu_move: return tune(triangle, {784}, 0, 0.04F, 0.16F);
    case Sound::menu_accept: return tune(triangle, {784, 1175}, 0.05F, 0.14F, 0.22F);
    case Sound::menu_back: return tune(triangle, {587, 392}, 0.05F, 0.12F, 0.2F);
    }
    return {};
}

}  // namespace farplane::audio
