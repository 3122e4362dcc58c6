#include "client/view/camera/pilot_rig.hpp"

#include "client/view/camera/framing.hpp"
#include "client/view/style.hpp"
#include "shared/sight/ship_contact.hpp"
#include "shared/sim/combat/gunnery.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

constexpr struct ChaseCameraStyle {
    // Where the camera is, in the ship's radii.
    Linear right_by_yaw{.base = 0_fx, .gain = -0.6_fx};
    Linear up_by_pitch{.base = 1.15_fx, .gain = 0.18_fx};
    Linear behind_by_speed_level{.base = 3.9_fx, .gain = 0.25_fx};
    Vec3 rear_view_place{0_fx, 1.3_fx, 4.2_fx};

    Angle lean = -28_deg;                         // of the ship's mesh, in a full turn to the right
    Angle field_of_view_per_speed_level = 5_deg;  // in the cockpit too
    std::chrono::milliseconds sway_half_life = 160ms;
    std::chrono::milliseconds speed_half_life = 220ms;
} chase_camera_style;

// Places are in the space of the ship as it was when it blew up.
constexpr struct DeathCameraStyle {
    Vec3 start{0_fx, 50_fx, -190_fx};
    Vec3 end{150_fx, 130_fx, -330_fx};
    Vec3 looks_at{0_fx, 0_fx, 120_fx};
    Fixed duration = 2.5_fx;
} death_camera_style;

Fixed speed_level_of(const sim::Flight& flight) {
    if (flight.cruising) return 2_fx;
    return flight.boosting ? 1_fx : 0_fx;
}

// From ahead of the ship, looking aft over it.
Pose rear_view(const sight::Sight& sight) {
    const Pose& ship = sight.own->pose;
    const Fixed radius = (*sight.rules->content)[sight.own->status.ship_class].radius;
    const Vec3 offset = rotate(chase_camera_style.rear_view_place * radius, ship.orientation);
    return {spring_arm(Obstacles(sight), ship.position, offset), turned(ship.orientation, {.yaw = 180_deg})};
}

}  // namespace

Fixed aim_distance(const sim::Content& content, const sight::OwnShip& own) {
    return content[sim::gun_of(content, own.status, own.input.second_gun)].range / 2;
}

CameraState PilotRig::update(const sight::Sight& sight, const ViewSettings& settings, const CameraControls& controls,
                             std::chrono::nanoseconds elapsed) {
    if (!sight.own->status.alive) return watch_wreck(sight, elapsed);
    CameraState camera = fly(sight, settings, elapsed);
    if (controls.look_behind) {
        camera.pose = rear_view(sight);
        camera.in_cockpit = false;
    }
    return camera;
}

CameraState PilotRig::fly(const sight::Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed) {
    const ChaseCameraStyle& style = chase_camera_style;
    const sight::OwnShip& own = *sight.own;
    const sim::Content& content = *sight.rules->content;
    const sim::ShipClass& ship_class = content[own.status.ship_class];
    const auto sway = [&](Angle spin) {
        return std::clamp(Fixed::ratio(spin.signed_raw(), ship_class.turn_at_half_speed.signed_raw()), -1_fx, 1_fx);
    };
    yaw_sway_ = lerp(yaw_sway_, sway(own.flight.spin.yaw), damping(elapsed, style.sway_half_life));
    pitch_sway_ = lerp(pitch_sway_, sway(own.flight.spin.pitch), damping(elapsed, style.sway_half_life));
    speed_level_ = lerp(speed_level_, speed_level_of(own.flight), damping(elapsed, style.speed_half_life));
    last_alive_ = own.pose;
    dead_for_ = {};
    has_flown_ = true;

    CameraState camera{
        .velocity = own.flight.velocity,
        .subject = entity_of(own.id),
        .in_cockpit = settings.camera == PilotCamera::cockpit,
        .extra_field_of_view = settings.shake ? style.field_of_view_per_speed_level * speed_level_ : Angle{}};
    lean_ = camera.in_cockpit ? Angle{} : style.lean * yaw_sway_;

    const Vec3 radii_away{style.right_by_yaw.at(yaw_sway_), style.up_by_pitch.at(pitch_sway_),
                          -style.behind_by_speed_level.at(speed_level_)};
    const Vec3 offset = camera.in_cockpit ? ship_class.cockpit : radii_away * ship_class.radius;
    const Vec3 eye = spring_arm(Obstacles(sight), own.pose.position, rotate(offset, own.pose.orientation));
    const Vec3 aim = z_axis * aim_distance(content, own) - to_local(eye, own.pose);
    camera.pose = {eye, Quat::looking(aim) * own.pose.orientation};
    return camera;
}

// Draws back from where the ship blew up. Before the first life there is no wreck, and it looks over the arena.
CameraState PilotRig::watch_wreck(const sight::Sight& sight, std::chrono::nanoseconds elapsed) {
    dead_for_ += elapsed;
    if (!has_flown_) return {.pose = overview(*sight.rules)};
    const DeathCameraStyle& style = death_camera_style;
    const Fixed drawn_back = ease_out(inverse_lerp(seconds(dead_for_), 0_fx, style.duration));
    const Vec3 offset = lerp(style.start, style.end, drawn_back);
    const Vec3 eye = spring_arm(Obstacles(sight), last_alive_.position, rotate(offset, last_alive_.orientation));
    const Vec3 wreck = style.looks_at - to_local(eye, last_alive_);
    return {.pose = {eye, Quat::looking(wreck) * last_alive_.orientation}};
}

sight::Contact PilotRig::own_contact(const sight::OwnShip& own) const {
    const bool is_firing = own.input.fire && own.flight.gun_cooldown > 0;
    sight::Contact contact = sight::ship_contact(own.id, own.flight, own.status, own.input, is_firing);
    contact.pose = {own.pose.position, Quat::about(z_axis, lean_) * own.pose.orientation};
    return contact;
}

}  // namespace farplane::view
