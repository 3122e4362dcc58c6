#include "client/view/camera/camera_blend.hpp"

#include "client/view/style.hpp"

namespace farplane::view {
namespace {

// A blend takes the least time, and then as much more as its travel or its turn needs, whichever is slower.
constexpr struct CameraBlendStyle {
    Fixed least_time = 0.6_fx;
    Fixed most_travel_time = 2_fx;
    Fade travel_time_by_distance{.none = 0_fx, .full = 8000_fx};
    int degrees_per_second = 120;
} camera_blend_style;

Fixed blend_duration(const Pose& from, const Pose& goal) {
    const CameraBlendStyle& style = camera_blend_style;
    const Fixed travel = style.travel_time_by_distance.at(distance(from.position, goal.position));
    const Fixed degrees = angle_between(from.orientation, goal.orientation).degrees();
    return style.least_time + std::max(travel * style.most_travel_time, degrees / style.degrees_per_second);
}

}  // namespace

CameraBlend::CameraBlend(const Pose& from, const Pose& goal)
    : start_(from.position),
      turn_(from.orientation * inverse(goal.orientation)),
      duration_(blend_duration(from, goal)) {}

Pose CameraBlend::advance(const Pose& goal, std::chrono::nanoseconds elapsed) {
    elapsed_ += elapsed;
    const Fixed share = smoothstep(inverse_lerp(seconds(elapsed_), 0_fx, duration_));
    return {lerp(start_, goal.position, share), nlerp(turn_, {}, share) * goal.orientation};
}

bool CameraBlend::is_over() const { return seconds(elapsed_) >= duration_; }

}  // namespace farplane::view
