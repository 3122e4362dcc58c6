#include "client/session/interpolation.hpp"

#include <algorithm>

#include "shared/sim/physics/flight.hpp"

namespace farplane {
namespace {

Vec3 extrapolated_position(Keyframe keyframe, TickMoment moment) {
    const Fixed seconds = ticks_since(keyframe.tick, moment) / ticks_per_second;
    return clamped(position_of(keyframe.contact) + velocity_of(keyframe.contact) * seconds, world_box);
}

}  // namespace

Fixed ticks_since(Tick tick, TickMoment moment) {
    constexpr int limit = 2 * ticks_per_second;
    const int whole_ticks = std::clamp((moment.tick - tick).count(), -limit, limit);
    return Fixed::from_int(whole_ticks) + moment.fraction;
}

Contact extrapolate(Keyframe keyframe, TickMoment moment) {
    Contact contact = expand(keyframe.contact);
    contact.pose.position = extrapolated_position(keyframe, moment);
    return contact;
}

Contact interpolate(Keyframe older, Keyframe newer, Tick start, TickMoment moment) {
    const Fixed blend = std::clamp(ticks_since(start, moment) / (newer.tick - older.tick).count(), 0_fx, 1_fx);

    // What cannot be blended, such as the flags, changes at the newer keyframe's tick.
    const bool is_before_newer = moment.tick < newer.tick;
    const WireContact& current = is_before_newer ? older.contact : newer.contact;
    const WireContact& other = is_before_newer ? newer.contact : older.contact;
    const Fixed toward_other = is_before_newer ? blend : 1_fx - blend;

    Contact contact = expand(current);
    contact.pose.position = lerp(extrapolated_position(older, moment), extrapolated_position(newer, moment), blend);
    contact.pose.orientation = nlerp(contact.pose.orientation, expand(other.orientation), toward_other);
    contact.velocity = lerp(velocity_of(older.contact), velocity_of(newer.contact), blend);
    return contact;
}

}  // namespace farplane
