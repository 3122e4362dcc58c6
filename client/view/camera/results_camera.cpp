#include "client/view/camera/results_camera.hpp"

#include <algorithm>
#include <array>

#include "client/view/scenery.hpp"
#include "client/view/style.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// Places are in the wreck's own space, in its radii.
constexpr struct FlyByStyle {
    Fixed aside = 1.15_fx;
    Fixed above = 0.5_fx;
    Interval ahead{0.7_fx, -0.4_fx};
    Interval draws_back{1_fx, 1.6_fx};  // as the pieces spread
    Fixed rock_clearance = 150_fx;      // in units
    Fixed duration = 15_fx;
    Fixed largest_radius = 4000_fx;
} fly_by_style;

// How long the end of a round is watched, in seconds.
constexpr struct EndingStyle {
    Fixed usual = 1_fx;
    Fixed over_wreck = 7_fx;
    Fraction longest_share_of_results{3, 5};
} ending_style;

// One side of the wreck that the camera may pass along.
struct Pass {
    Fixed aside;
    Fixed above;
};

Vec3 eye_on(const Pass& pass, const sim::PlacedStructure& wreck, Fixed progress) {
    const FlyByStyle& style = fly_by_style;
    const Vec3 place = Vec3{pass.aside, pass.above, style.ahead.at(progress)} * style.draws_back.at(progress);
    const Vec3 offset = rotate(place * std::min(wreck.bounds.radius, style.largest_radius), wreck.pose.orientation);
    return clamped(wreck.bounds.centre + offset, sim::world_box);
}

// At how many points of the pass a rock hides the wreck's middle.
int blocked_views(const Pass& pass, const sim::PlacedStructure& wreck, const sim::Terrain& terrain) {
    constexpr int points = 6;
    int blocked = 0;
    for (int i = 0; i < points; ++i) {
        const Vec3 eye = eye_on(pass, wreck, Fixed::ratio(i, 2 * points));  // the scores cover the second half
        const Vec3 short_of_hull = lerp(eye, wreck.bounds.centre, 0.5_fx);
        if (terrain.trace(short_of_hull, eye, fly_by_style.rock_clearance)) ++blocked;
    }
    return blocked;
}

// The clearest pass. Of equals, it takes the sunlit side, and the view from above.
Pose fly_by(const sim::PlacedStructure& wreck, const sim::Rules& rules, Fixed time) {
    const FlyByStyle& style = fly_by_style;
    const Quat orientation = wreck.pose.orientation;
    const Fixed sunward = unrotate(rules.arena().sky.toward_sun, orientation).x < 0_fx ? -style.aside : style.aside;
    const std::array<Pass, 4> passes{
        {{sunward, style.above}, {sunward, -style.above}, {-sunward, style.above}, {-sunward, -style.above}}};
    const Pass clearest =
        std::ranges::min(passes, {}, [&](const Pass& pass) { return blocked_views(pass, wreck, rules.terrain); });
    const Vec3 eye = eye_on(clearest, wreck, inverse_lerp(time, 0_fx, style.duration));
    return {eye, Quat::looking(wreck.bounds.centre - eye, basis_of(orientation).up)};
}

}  // namespace

Fixed time_in_results(const sight::Sight& sight) {
    constexpr Ticks longest = std::chrono::hours(1);
    const Ticks left = sight.round.phase_ends - sight.tick;
    const Ticks passed = std::clamp(sight.rules->setup.results - left, Ticks{}, longest);
    return Fixed::ratio(passed.count(), sim::ticks_per_second) + sight.tick_fraction / sim::ticks_per_second;
}

bool scores_are_due(const sight::Sight& sight) {
    if (sight.round.phase != sim::Phase::results) return false;
    const EndingStyle& style = ending_style;
    const Ticks share = style.longest_share_of_results.of(std::min<Ticks>(sight.rules->setup.results, 1h));
    const Fixed longest = Fixed::ratio(share.count(), sim::ticks_per_second);
    return time_in_results(sight) >= std::min(results_camera(sight) ? style.over_wreck : style.usual, longest);
}

std::optional<CameraState> results_camera(const sight::Sight& sight) {
    if (sight.round.phase != sim::Phase::results) return std::nullopt;
    for (const sim::PlacedStructure& placed : sight.rules->terrain.structures()) {
        if (is_wrecked(sight, placed.team)) {
            return CameraState{.pose = fly_by(placed, *sight.rules, time_in_results(sight))};
        }
    }
    return std::nullopt;
}

}  // namespace farplane::view
