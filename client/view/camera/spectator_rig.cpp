#include "client/view/camera/spectator_rig.hpp"

#include "client/view/camera/framing.hpp"
#include "client/view/style.hpp"
#include "client/view/targeting.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// Offsets and distances are in the subject's radii.
constexpr struct SpectatorCameraStyle {
    Interval subject_radius{20_fx, 100_fx};  // anything smaller or larger is framed as if it were this size
    Fixed orbit_distance = 4_fx;             // from its surface, before zooming
    Vec3 follow_offset{0_fx, 1_fx, -4_fx};
    std::chrono::milliseconds follow_half_life = 70ms;
    std::chrono::milliseconds director_half_life = 190ms;
    Fixed target_weight = 2_fx;  // the director looks toward the target this much, and along the subject's nose by 1
} spectator_camera_style;

constexpr struct FreeCameraStyle {
    Angle turn_rate = 90_deg;
    Fixed speed = 700_fx;
    Fixed fast_speed = 3600_fx;
    std::chrono::milliseconds velocity_half_life = 120ms;
} free_camera_style;

}  // namespace

CameraState SpectatorRig::update(const sight::Sight& sight, const CameraControls& controls,
                                 std::chrono::nanoseconds elapsed, ViewTime now) {
    choose_subject(sight, controls, now);
    Pose pose = goal(sight, controls, elapsed);
    if (changed_ && pose_ && camera_ != SpectatorCamera::free) {
        blend_ = CameraBlend(Obstacles(sight), *pose_, pose, subject_ ? subject_->velocity : Vec3{});
    }
    if (blend_) pose = blend_->advance(pose, elapsed);
    if (blend_ && blend_->is_over()) blend_.reset();
    pose_ = pose;

    if (camera_ == SpectatorCamera::free) return {.pose = pose, .velocity = free_velocity_};
    if (!subject_) return {.pose = pose};
    return {.pose = pose, .velocity = subject_->velocity, .subject = subject_->id};
}

void SpectatorRig::choose_subject(const sight::Sight& sight, const CameraControls& controls, ViewTime now) {
    EntityId wanted = controls.subject == EntityId::none && subject_ ? subject_->id : controls.subject;
    if (controls.camera == SpectatorCamera::director) {
        const Fight fight = director_.update(sight, now);
        wanted = fight.attacker;
        target_ = fight.target;
    }
    if (wanted == EntityId::none) wanted = next_ship(sight, wanted);

    changed_ = controls.camera != camera_;
    camera_ = controls.camera;
    if (camera_ == SpectatorCamera::free) blend_.reset();
    if (const sight::Contact* const contact = sight::find_contact(sight, wanted)) {
        const bool is_new = !subject_ || subject_->id != contact->id || subject_->life != contact->life;
        if (is_new) heading_ = half_smoothed_heading_ = contact->pose.orientation;
        changed_ = changed_ || is_new;
        subject_ = *contact;
    } else if (subject_) {
        subject_->velocity = {};
    }
}

Pose SpectatorRig::goal(const sight::Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed) {
    if (!subject_ && !pose_) return overview(*sight.rules);
    if (camera_ == SpectatorCamera::free && pose_) return fly_freely(controls, elapsed);
    if (!subject_) return *pose_;

    const SpectatorCameraStyle& style = spectator_camera_style;
    const Obstacles obstacles(sight);
    const Pose& pose = subject_->pose;
    const Fixed radius =
        style.subject_radius.clamp(sim::radius_of(*sight.rules->content, subject_->kind, subject_->type));
    if (camera_ == SpectatorCamera::orbit) {
        if (!controls.map) orbit_.steer(controls, elapsed);
        const Fixed range = radius + radius * orbit_.scale * style.orbit_distance;
        const Vec3 offset = forward_of(orbit_.orientation()) * -range;
        return {spring_arm(obstacles, pose.position, offset), orbit_.orientation()};
    }
    if (camera_ == SpectatorCamera::follow) {
        turn_toward(pose.orientation, elapsed, style.follow_half_life);
        return {spring_arm(obstacles, pose.position, rotate(style.follow_offset * radius, heading_)), heading_};
    }
    // The director looks between where the attacker is going and what it is after, and keeps its own horizon.
    const sight::Contact* const target = sight::find_contact(sight, target_);
    const Vec3 pull = target ? unit(target->pose.position - pose.position) * style.target_weight : Vec3{};
    const Quat wanted = Quat::looking(forward_of(pose.orientation) + pull, basis_of(half_smoothed_heading_).up);
    turn_toward(wanted, elapsed, style.director_half_life);
    return over_shoulder(obstacles, {pose.position, radius}, heading_);
}

void SpectatorRig::turn_toward(Quat wanted, std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life) {
    half_smoothed_heading_ = nlerp(half_smoothed_heading_, wanted, damping(elapsed, half_life));
    heading_ = nlerp(heading_, half_smoothed_heading_, damping(elapsed, half_life));
}

Pose SpectatorRig::fly_freely(const CameraControls& controls, std::chrono::nanoseconds elapsed) {
    if (controls.map) return *pose_;
    const FreeCameraStyle& style = free_camera_style;
    const Fixed time = std::min(seconds(elapsed), longest_steering_step);
    const Angle turn = style.turn_rate * time;
    const Quat orientation =
        turned(pose_->orientation, {turn * controls.pitch, turn * controls.yaw, turn * controls.roll});
    const Vec3 wanted = rotate(controls.move * (controls.fast ? style.fast_speed : style.speed), orientation);
    const Vec3 before = free_velocity_;
    free_velocity_ = lerp(before, wanted, damping(elapsed, style.velocity_half_life));
    const Vec3 move = (before + free_velocity_) * (time / 2);  // at the mean of the two velocities
    return {clamped(pose_->position + move, sim::world_box), orientation};
}

}  // namespace farplane::view
