#include "client/view/camera/spectator_rig.hpp"

#include "client/view/targeting.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {

using namespace std::chrono_literals;

Vantage SpectatorRig::update(const Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed,
                             Moment now) {
    choose_subject(sight, controls, now);
    Pose pose = goal(sight, controls, elapsed);
    if (changed_ && pose_ && camera_ != SpectatorCamera::free) glide_ = Glide(*pose_, pose);
    if (glide_) pose = glide_->advance(pose, elapsed);
    if (glide_ && glide_->is_over()) glide_.reset();
    pose_ = pose;

    if (camera_ == SpectatorCamera::free) return {.pose = pose, .velocity = free_velocity_};
    if (!subject_) return {.pose = pose};
    return {.pose = pose, .velocity = subject_->velocity, .subject = subject_->id};
}

void SpectatorRig::choose_subject(const Sight& sight, const CameraControls& controls, Moment now) {
    EntityId wanted = controls.subject == EntityId::none && subject_ ? subject_->id : controls.subject;
    if (controls.camera == SpectatorCamera::director) {
        const Fight fight = director_.update(sight, now);
        wanted = fight.hunter;
        prey_ = fight.prey;
    }
    if (wanted == EntityId::none) wanted = next_ship(sight, wanted);

    changed_ = controls.camera != camera_;
    camera_ = controls.camera;
    if (camera_ == SpectatorCamera::free) glide_.reset();
    if (const Contact* const contact = find_contact(sight, wanted)) {
        const bool is_new = !subject_ || subject_->id != contact->id || subject_->life != contact->life;
        if (is_new) heading_ = leading_heading_ = contact->pose.orientation;
        changed_ = changed_ || is_new;
        subject_ = *contact;
    } else if (subject_) {
        subject_->velocity = {};
    }
}

Pose SpectatorRig::goal(const Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed) {
    if (!subject_ && !pose_) return overview(*sight.rules);
    if (camera_ == SpectatorCamera::free && pose_) return fly_freely(controls, elapsed);
    if (!subject_) return *pose_;

    const Terrain& terrain = sight.rules->terrain;
    const Pose& pose = subject_->pose;
    const Fixed radius = std::clamp(radius_of(*sight.rules->content, subject_->kind, subject_->type), 20_fx, 100_fx);
    if (camera_ == SpectatorCamera::orbit) {
        if (!controls.map) orbit_.steer(controls, elapsed);
        const Vec3 offset = forward_of(orbit_.orientation()) * (radius * orbit_.scale * -4 - radius);
        return {clear_place(terrain, pose.position, offset), orbit_.orientation()};
    }
    if (camera_ == SpectatorCamera::follow) {
        turn_toward(pose.orientation, elapsed, 70ms);
        return {clear_place(terrain, pose.position, rotate(Vec3{0_fx, 1_fx, -4_fx} * radius, heading_)), heading_};
    }
    // The director looks between where the hunter is going and what it is after, and keeps its own horizon.
    const Contact* const prey = find_contact(sight, prey_);
    const Vec3 pull = prey ? unit(prey->pose.position - pose.position) * 2 : Vec3{};
    turn_toward(Quat::looking(forward_of(pose.orientation) + pull, basis_of(leading_heading_).up), elapsed, 190ms);
    return over_shoulder(terrain, {pose.position, radius}, heading_);
}

void SpectatorRig::turn_toward(Quat wanted, std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life) {
    leading_heading_ = nlerp(leading_heading_, wanted, settled(elapsed, half_life));
    heading_ = nlerp(heading_, leading_heading_, settled(elapsed, half_life));
}

Pose SpectatorRig::fly_freely(const CameraControls& controls, std::chrono::nanoseconds elapsed) {
    if (controls.map) return *pose_;
    const Fixed time = std::min(seconds(elapsed), 0.25_fx);
    const Angle turn = 90_deg * time;
    const Quat orientation =
        turned(pose_->orientation, {turn * controls.pitch, turn * controls.yaw, turn * controls.roll});
    const Vec3 wanted = rotate(controls.move * (controls.fast ? 3600_fx : 700_fx), orientation);
    const Vec3 before = free_velocity_;
    free_velocity_ = lerp(before, wanted, settled(elapsed, 120ms));
    return {clamped(pose_->position + (before + free_velocity_) * (time / 2), world_box), orientation};
}

}  // namespace farplane
