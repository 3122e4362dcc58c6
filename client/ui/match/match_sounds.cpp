#include "client/ui/match/match_sounds.hpp"

#include <algorithm>
#include <optional>

#include "shared/sim/round/rules.hpp"

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr float highest_hum = 2.5F;

struct Beep {
    audio::Sound sound;
    Duration period;
};

// The most urgent warning, if there is any.
std::optional<Beep> beep_of(const sim::ShipStatus& status) {
    if (status.incoming_missile != EntityId::none) return Beep{audio::Sound::missile_warning, 280ms};
    if (status.being_locked) return Beep{audio::Sound::lock_warning, 700ms};
    if (status.lock > 0_fx && status.lock < 1_fx) return Beep{audio::Sound::lock_tick, 160ms};
    return std::nullopt;
}

}  // namespace

void play_sound_events(std::span<const view::SoundEvent> sound_events, const Pose& listener, audio::Mixer& mixer) {
    for (const view::SoundEvent& sound_event : sound_events) {
        mixer.play(sound_event.sound,
                   sound_event.position ? std::optional(to_local(*sound_event.position, listener)) : std::nullopt);
    }
}

void ShipSounds::update(const sight::Sight& sight, Duration elapsed, float engine_volume, audio::Mixer& mixer) {
    if (!sight.own || !sight.own->status.alive || elapsed == 0s) return mixer.set_hum({});
    const sight::OwnShip& own = *sight.own;
    const Fixed top_speed = (*sight.rules->content)[own.status.ship_class].speed;
    const auto speed = static_cast<float>((length(own.flight.velocity) / top_speed).to_double());
    mixer.set_hum({engine_volume, std::min(speed, highest_hum)});

    if (own.flight.cruising && !was_cruising_) mixer.play(audio::Sound::cruise);
    was_cruising_ = own.flight.cruising;
    since_beep_ += elapsed;
    if (const auto beep = beep_of(own.status); beep && since_beep_ >= beep->period) {
        mixer.play(beep->sound);
        since_beep_ = {};
    }
}

}  // namespace farplane::ui
