#include "client/view/camera/finale.hpp"

#include "client/view/scenery.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {

Fixed time_in_results(const Sight& sight) {
    const Ticks passed = sight.rules->setup.results - (sight.round.phase_ends - sight.tick);
    return Fixed::ratio(std::clamp(passed, Ticks{}, Ticks(std::chrono::hours(1))).count(), ticks_per_second) +
           sight.tick_fraction / ticks_per_second;
}

std::optional<Vantage> finale(const Sight& sight) {
    if (sight.round.phase != Phase::results) return std::nullopt;
    for (const PlacedStructure& placed : sight.rules->terrain.structures()) {
        if (!is_wrecked(sight, placed.team)) continue;
        const Vec3 sun = unrotate(sight.rules->arena().sky.toward_sun, placed.pose.orientation);
        const Fixed along = lerp(0.7_fx, -0.4_fx, progress(time_in_results(sight), 0_fx, 15_fx));
        const Vec3 aside{sun.x < 0_fx ? -1.15_fx : 1.15_fx, 0.5_fx, along};
        const Vec3 offset = rotate(aside * std::min(placed.bounds.radius, 4000_fx), placed.pose.orientation);
        const Vec3 eye = clamped(placed.bounds.centre + offset, world_box);
        return Vantage{.pose = {eye, Quat::looking(placed.bounds.centre - eye, basis_of(placed.pose.orientation).up)}};
    }
    return std::nullopt;
}

}  // namespace farplane
