#include "client/ui/match/match_sounds.hpp"

#include <algorithm>
#include <optional>

#include "shared/sim/rules.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr float highest_hum = 2.5F;

struct Beep {
    Sound sound;
    Duration period;
};

// The most urgent warning, if there is any.
std::optional<Beep> beep_of(const Condition& condition) {
    if (condition.incoming_missile != EntityId::none) return Beep{Sound::missile_warning, 280ms};
    if (condition.being_locked) return Beep{Sound::lock_warning, 700ms};
    if (condition.lock > 0_fx && condition.lock < 1_fx) return Beep{Sound::lock_tick, 160ms};
    return std::nullopt;
}

}  // namespace

void play_cues(std::span<const Cue> cues, const Pose& listener, Mixer& mixer) {
    for (const Cue& cue : cues) {
        mixer.play(cue.sound, cue.position ? std::optional(to_local(*cue.position, listener)) : std::nullopt);
    }
}

void ShipSounds::update(const Sight& sight, Duration elapsed, float engine_volume, Mixer& mixer) {
    if (!sight.own || !sight.own->condition.alive || elapsed == 0s) return mixer.set_hum({});
    const OwnShip& own = *sight.own;
    const Fixed top_speed = (*sight.rules->content)[own.condition.ship_class].speed;
    const auto speed = static_cast<float>((length(own.flight.velocity) / top_speed).to_double());
    mixer.set_hum({engine_volume, std::min(speed, highest_hum)});

    if (own.flight.cruising && !was_cruising_) mixer.play(Sound::cruise);
    was_cruising_ = own.flight.cruising;
    since_beep_ += elapsed;
    if (const auto beep = beep_of(own.condition); beep && since_beep_ >= beep->period) {
        mixer.play(beep->sound);
        since_beep_ = {};
    }
}

}  // namespace farplane
