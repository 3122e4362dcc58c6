#include "client/session/interpolation.hpp"

#include <algorithm>

#include "shared/sim/physics/flight.hpp"

namespace farplane::session {
namespace {

Vec3 extrapolated_position(Keyframe keyframe, TickMoment moment) {
    const Fixed seconds = ticks_since(keyframe.tick, moment) / sim::ticks_per_second;
    return clamped(protocol::position_of(keyframe.contact) + protocol::velocity_of(keyframe.contact) * seconds,
                   sim::world_box);
}

}  // namespace

Fixed ticks_since(Tick tick, TickMoment moment) {
    constexpr int limit = 2 * sim::ticks_per_second;
    const int whole_ticks = std::clamp((moment.tick - tick).count(), -limit, limit);
    return Fixed::from_int(whole_ticks) + moment.fraction;
}

sight::Contact extrapolate(Keyframe keyframe, TickMoment moment) {
    sight::Contact contact = protocol::expand(keyframe.contact);
    contact.pose.position = extrapolated_position(keyframe, moment);
    return contact;
}

sight::Contact interpolate(Keyframe older, Keyframe newer, Tick start, TickMoment moment) {
    const Fixed blend = std::clamp(ticks_since(start, moment) / (newer.tick - older.tick).count(), 0_fx, 1_fx);

    // What cannot be blended, such as the flags, changes at the newer keyframe's tick.
    const bool is_before_newer = moment.tick < newer.tick;
    const protocol::WireContact& current = is_before_newer ? older.contact : newer.contact;
    const protocol::WireContact& other = is_before_newer ? newer.contact : older.contact;
    const Fixed toward_other = is_before_newer ? blend : 1_fx - blend;

    sight::Contact contact = protocol::expand(current);
    contact.pose.position = lerp(extrapolated_position(older, moment), extrapolated_position(newer, moment), blend);
    contact.pose.orientation = nlerp(contact.pose.orientation, protocol::expand(other.orientation), toward_other);
    contact.velocity = lerp(protocol::velocity_of(older.contact), protocol::velocity_of(newer.contact), blend);
    return contact;
}

}  // namespace farplane::session
