#include "client/view/camera/pilot_rig.hpp"

#include "shared/sim/gunnery.hpp"
#include "shared/sim/rules.hpp"

namespace farplane {

using namespace std::chrono_literals;

Fixed aim_distance(const Content& content, const OwnShip& own) {
    return content[gun_of(content[own.condition.ship_class], own.input.second_gun)].range / 2;
}

Vantage PilotRig::update(const Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed) {
    return sight.own->condition.alive ? fly(sight, settings, elapsed) : watch_wreck(sight, elapsed);
}

Vantage PilotRig::fly(const Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed) {
    const OwnShip& own = *sight.own;
    const Content& content = *sight.rules->content;
    const ShipClass& ship_class = content[own.condition.ship_class];
    const auto sway = [&](Angle spin) {
        return std::clamp(Fixed::ratio(spin.signed_raw(), ship_class.turn_at_half_speed.signed_raw()), -1_fx, 1_fx);
    };
    yaw_sway_ = lerp(yaw_sway_, sway(own.flight.spin.yaw), settled(elapsed, 160ms));
    pitch_sway_ = lerp(pitch_sway_, sway(own.flight.spin.pitch), settled(elapsed, 160ms));
    rush_ = lerp(rush_, own.flight.cruising ? 2_fx : own.flight.boosting ? 1_fx : 0_fx, settled(elapsed, 220ms));
    last_alive_ = own.pose;
    dead_for_ = {};
    has_flown_ = true;

    Vantage vantage{.velocity = own.flight.velocity,
                    .subject = entity_of(own.id),
                    .inside = settings.camera == PilotCamera::cockpit,
                    .widening = settings.shake ? 5_deg * rush_ : Angle{}};
    lean_ = vantage.inside ? Angle{} : -28_deg * yaw_sway_;

    const Vec3 radii_away{yaw_sway_ * -0.6_fx, 1.15_fx + pitch_sway_ * 0.18_fx, -3.9_fx - rush_ * 0.25_fx};
    const Vec3 offset = vantage.inside ? ship_class.cockpit : radii_away * ship_class.radius;
    const Vec3 eye = clear_place(sight.rules->terrain, own.pose.position, rotate(offset, own.pose.orientation));
    const Vec3 aim = z_axis * aim_distance(content, own) - to_local(eye, own.pose);
    vantage.pose = {eye, Quat::looking(aim) * own.pose.orientation};
    return vantage;
}

// Draws back from where the ship blew up. Before the first life there is no wreck, and it looks over the arena.
Vantage PilotRig::watch_wreck(const Sight& sight, std::chrono::nanoseconds elapsed) {
    dead_for_ += elapsed;
    if (!has_flown_) return {.pose = overview(*sight.rules)};
    const Fixed drawn_back = ease_out(progress(seconds(dead_for_), 0_fx, 2.5_fx));
    const Vec3 offset = lerp({0_fx, 50_fx, -190_fx}, {150_fx, 130_fx, -330_fx}, drawn_back);
    const Vec3 eye = clear_place(sight.rules->terrain, last_alive_.position, rotate(offset, last_alive_.orientation));
    const Vec3 wreck = z_axis * 120_fx - to_local(eye, last_alive_);
    return {.pose = {eye, Quat::looking(wreck) * last_alive_.orientation}};
}

Contact PilotRig::own_contact(const OwnShip& own) const {
    return {.id = entity_of(own.id),
            .kind = ContactKind::ship,
            .type = static_cast<std::uint8_t>(own.condition.ship_class),
            .team = own.condition.team,
            .life = own.condition.life,
            .pose = {own.pose.position, Quat::about(z_axis, lean_) * own.pose.orientation},
            .velocity = own.flight.velocity,
            .hull = own.condition.hull,
            .shield = own.condition.shield,
            .flags = {.firing = own.input.fire && own.flight.gun_cooldown > 0,
                      .second_gun = own.input.second_gun,
                      .boosting = own.flight.boosting,
                      .cruising = own.flight.cruising,
                      .invulnerable = own.condition.protected_for > Ticks{},
                      .carrying = own.condition.carrying}};
}

}  // namespace farplane
