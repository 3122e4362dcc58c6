#include "client/view/camera/results_camera.hpp"

#include "client/view/scenery.hpp"
#include "client/view/style.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

// Places are in the wreck's own space, in its radii.
constexpr struct FlyByStyle {
    Fixed aside = 1.15_fx;
    Fixed above = 0.5_fx;
    Interval ahead{0.7_fx, -0.4_fx};
    Fixed duration = 15_fx;
    Fixed largest_radius = 4000_fx;
} fly_by_style;

Pose fly_by(const sim::PlacedStructure& wreck, Vec3 toward_sun, Fixed time) {
    const FlyByStyle& style = fly_by_style;
    const Quat orientation = wreck.pose.orientation;
    const bool sun_is_left = unrotate(toward_sun, orientation).x < 0_fx;
    const Vec3 place{sun_is_left ? -style.aside : style.aside, style.above,
                     style.ahead.at(inverse_lerp(time, 0_fx, style.duration))};
    const Vec3 offset = rotate(place * std::min(wreck.bounds.radius, style.largest_radius), orientation);
    const Vec3 eye = clamped(wreck.bounds.centre + offset, sim::world_box);
    return {eye, Quat::looking(wreck.bounds.centre - eye, basis_of(orientation).up)};
}

}  // namespace

Fixed time_in_results(const sight::Sight& sight) {
    constexpr Ticks longest = std::chrono::hours(1);
    const Ticks left = sight.round.phase_ends - sight.tick;
    const Ticks passed = std::clamp(sight.rules->setup.results - left, Ticks{}, longest);
    return Fixed::ratio(passed.count(), sim::ticks_per_second) + sight.tick_fraction / sim::ticks_per_second;
}

std::optional<CameraState> results_camera(const sight::Sight& sight) {
    if (sight.round.phase != sim::Phase::results) return std::nullopt;
    for (const sim::PlacedStructure& placed : sight.rules->terrain.structures()) {
        if (is_wrecked(sight, placed.team)) {
            return CameraState{.pose = fly_by(placed, sight.rules->arena().sky.toward_sun, time_in_results(sight))};
        }
    }
    return std::nullopt;
}

}  // namespace farplane::view
