#include "client/ui/match/rumble.hpp"

#include <algorithm>
#include <array>

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr input::Rumble destruction_rumble{1, 1, 600ms};

struct FeltSound {
    audio::Sound sound;
    input::Rumble rumble;
};

// The strongest is first.
constexpr auto felt_sounds = std::to_array<FeltSound>({
    {audio::Sound::collision, {1, 0.5, 300ms}},
    {audio::Sound::hull_hit, {0.8, 0.4, 180ms}},
    {audio::Sound::shield_hit, {0.3, 0.5, 120ms}},
    {audio::Sound::kill_confirmed, {0.2, 0.7, 200ms}},
    {audio::Sound::lock_gained, {0, 0.5, 80ms}},
    {audio::Sound::hit_confirmed, {0, 0.3, 50ms}},
});

}  // namespace

std::optional<input::Rumble> rumble_for(std::span<const view::SoundEvent> sounds, bool was_destroyed, double strength) {
    const auto scaled = [strength](const input::Rumble& full) {
        return input::Rumble{full.heavy * strength, full.light * strength, full.length};
    };
    if (strength <= 0) return std::nullopt;
    if (was_destroyed) return scaled(destruction_rumble);
    for (const FeltSound& felt : felt_sounds) {
        if (std::ranges::count(sounds, felt.sound, &view::SoundEvent::sound) > 0) return scaled(felt.rumble);
    }
    return std::nullopt;
}

}  // namespace farplane::ui
