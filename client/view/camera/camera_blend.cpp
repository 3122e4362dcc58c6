#include "client/view/camera/camera_blend.hpp"

#include <array>

#include "client/view/style.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

// A blend takes the least time, and then as much more as its travel or its turn needs, whichever is slower.
constexpr struct CameraBlendStyle {
    Fixed least_time = 0.6_fx;
    Fixed most_travel_time = 2_fx;
    Fade travel_time_by_distance{.none = 0_fx, .full = 8000_fx};
    int degrees_per_second = 120;

    // Bows are tried from the least up, each in so many directions, as a chain of straight steps.
    std::array<Fixed, 4> bows{250_fx, 500_fx, 900_fx, 1500_fx};
    int bow_directions = 8;
    int path_steps = 12;
    Fixed rock_clearance = 60_fx;
} camera_blend_style;

Fixed blend_duration(const Pose& from, const Pose& goal) {
    const CameraBlendStyle& style = camera_blend_style;
    const Fixed travel = style.travel_time_by_distance.at(distance(from.position, goal.position));
    const Fixed degrees = angle_between(from.orientation, goal.orientation).degrees();
    return style.least_time + std::max(travel * style.most_travel_time, degrees / style.degrees_per_second);
}

Vec3 point_on_path(Vec3 start, Vec3 goal, Vec3 bow, Fixed share) {
    const Fixed bulge = share * (1_fx - share) * 4;  // 0 at both ends, and 1 halfway
    return clamped(lerp(start, goal, share) + bow * bulge, sim::world_box);
}

// The least bow that is clear, if the goal holds its course. Where none is, the path is straight.
Vec3 bow_round(const Obstacles& obstacles, Vec3 start, Vec3 goal, Vec3 goal_move) {
    const CameraBlendStyle& style = camera_blend_style;
    const auto is_clear = [&](Vec3 bow) {
        Vec3 from = start;
        for (int step = 1; step <= style.path_steps; ++step) {
            const Fixed time = Fixed::ratio(step, style.path_steps);
            const Vec3 goal_then = clamped(goal + goal_move * time, sim::world_box);
            const Vec3 to = point_on_path(start, goal_then, bow, smoothstep(time));
            if (obstacles.trace(from, to, style.rock_clearance)) return false;
            from = to;
        }
        return true;
    };
    if (is_clear({})) return {};
    const Basis across = basis_of(Quat::looking(goal - start));
    for (const Fixed size : style.bows) {
        for (int i = 0; i < style.bow_directions; ++i) {
            const Angle turn = part_of_turn(i, style.bow_directions);
            const Vec3 bow = across.up * (size * cos(turn)) + across.right * (size * sin(turn));
            if (is_clear(bow)) return bow;
        }
    }
    return {};
}

}  // namespace

CameraBlend::CameraBlend(const Obstacles& obstacles, const Pose& from, const Pose& goal, Vec3 goal_velocity)
    : start_(from.position),
      turn_(from.orientation * inverse(goal.orientation)),
      duration_(blend_duration(from, goal)),
      bow_(bow_round(obstacles, start_, goal.position, goal_velocity * duration_)) {}

Pose CameraBlend::advance(const Pose& goal, std::chrono::nanoseconds elapsed) {
    elapsed_ += elapsed;
    const Fixed share = smoothstep(inverse_lerp(seconds(elapsed_), 0_fx, duration_));
    return {point_on_path(start_, goal.position, bow_, share), nlerp(turn_, {}, share) * goal.orientation};
}

bool CameraBlend::is_over() const { return seconds(elapsed_) >= duration_; }

}  // namespace farplane::view
