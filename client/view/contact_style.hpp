#pragma once

#include <cstdint>
#include <optional>

#include "client/audio/sound.hpp"
#include "shared/math/fixed.hpp"
#include "shared/sim/contact_kind.hpp"

// How each kind of contact looks and sounds. A new kind does not compile until it has a case here, and one in
// `add_entity` (effects/entities.cpp), which gives it its lights.

namespace farplane::view {

enum class RadarRule : std::uint8_t { never, if_among_nearest, always };
enum class MapSymbol : std::uint8_t { none, emblem_and_heading, arrowhead, small_ring, labelled_ring };

// When the HUD marks a contact that is not the target. Waypoints do not go by this.
enum class MarkerRule : std::uint8_t { never, always, as_nearby_pickup, as_nearby_threat };

struct ContactStyle {
    bool has_mesh = true;
    bool spins = false;
    Fixed panel_glow = 0.72_fx;                // the brightness of its mesh's unlit faces
    std::optional<audio::Sound> launch_sound;  // heard when it first appears
    RadarRule radar = RadarRule::never;
    MapSymbol map = MapSymbol::none;
    MarkerRule marker = MarkerRule::never;
};

[[nodiscard]] constexpr ContactStyle style_of(sim::ContactKind kind) {
    switch (kind) {
    case sim::ContactKind::ship:
        return {.panel_glow = 0.85_fx,
                .radar = RadarRule::if_among_nearest,
                .map = MapSymbol::emblem_and_heading,
                .marker = MarkerRule::always};
    case sim::ContactKind::missile: return {.launch_sound = audio::Sound::launch};
    case sim::ContactKind::mine:
        return {.spins = true, .launch_sound = audio::Sound::mine_laid, .marker = MarkerRule::as_nearby_threat};
    case sim::ContactKind::flare: return {.has_mesh = false, .launch_sound = audio::Sound::flare};
    case sim::ContactKind::pickup: return {.spins = true, .marker = MarkerRule::as_nearby_pickup};
    case sim::ContactKind::turret: return {.marker = MarkerRule::as_nearby_threat};
    case sim::ContactKind::vessel: return {.panel_glow = 0.88_fx, .map = MapSymbol::arrowhead};
    case sim::ContactKind::generator: return {.map = MapSymbol::small_ring};
    case sim::ContactKind::core:
    case sim::ContactKind::beacon: return {.spins = true, .radar = RadarRule::always, .map = MapSymbol::labelled_ring};
    }
    return {};
}

// Below this share of its hull a ship burns, and its hull bar is red.
inline constexpr Fixed critical_hull = 0.35_fx;

}  // namespace farplane::view
