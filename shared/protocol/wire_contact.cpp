#include "shared/protocol/wire_contact.hpp"

#include <cstdlib>

namespace farplane {
namespace {

using Components = std::array<std::int32_t, 4>;

std::array<std::int16_t, 3> leave_out(const Components& all, std::size_t largest) {
    const int sign = all[largest] < 0 ? -1 : 1;
    std::array<std::int16_t, 3> rest{};
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = static_cast<std::int16_t>(sign * all[i + (i >= largest)]);
    return rest;
}

// All four components, each multiplied by `step`.
Components restore(const WireOrientation& orientation, std::int32_t step) {
    Components all{};
    std::int64_t remainder = WireOrientation::scale * WireOrientation::scale;
    for (std::size_t i = 0; i < orientation.smallest.size(); ++i) {
        const std::int32_t component = orientation.smallest[i];
        all[i + (i >= orientation.largest)] = component * step;
        remainder -= component * component;
    }
    all[orientation.largest] =
        static_cast<std::int32_t>(square_root(static_cast<std::uint64_t>(remainder * step * step)));
    return all;
}

WireOrientation quantise(Quat q) {
    Components all{q.w.raw, q.x.raw, q.y.raw, q.z.raw};
    const auto largest = std::ranges::max_element(all, {}, [](std::int32_t c) { return std::abs(c); }) - all.begin();
    for (std::int32_t& c : all) c = (Fixed::from_int(WireOrientation::scale) * Unit{c}).round();
    return {leave_out(all, static_cast<std::size_t>(largest)), static_cast<std::uint8_t>(largest)};
}

std::int32_t in_steps(Fixed value, int shift, int limit) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(shift_rounding<std::int64_t>(value.raw, shift), -limit, limit));
}

// Rounds up, so that only nothing reads as nothing.
std::uint8_t share_in_steps(Fixed share, int steps) {
    return static_cast<std::uint8_t>(-(-std::clamp(share, 0_fx, 1_fx) * steps).floor());
}

}  // namespace

WireContact quantise(const Contact& contact) {
    const auto position = [](Fixed c) { return in_steps(c, WireContact::position_shift, WireContact::position_limit); };
    const auto velocity = [](Fixed c) {
        return static_cast<std::int16_t>(in_steps(c, WireContact::velocity_shift, WireContact::velocity_limit));
    };
    const Vec3 p = contact.pose.position;
    const Vec3 v = contact.velocity;
    const ContactFlags f = contact.flags;
    return {
        .position = {position(p.x), position(p.y), position(p.z)},
        .velocity = {velocity(v.x), velocity(v.y), velocity(v.z)},
        .orientation = quantise(contact.pose.orientation),
        .id = contact.id,
        .identity = static_cast<std::uint16_t>(identity_kind.pack(contact.kind) | identity_type.pack(contact.type) |
                                               identity_team.pack(contact.team) | identity_life.pack(contact.life)),
        .flags = static_cast<std::uint8_t>(f.firing | f.second_gun << 1 | f.boosting << 2 | f.cruising << 3 |
                                           f.invulnerable << 4 | f.carrying << 5 | f.displaced << 6),
        .hull = share_in_steps(contact.hull, WireContact::hull_steps),
        .shield = share_in_steps(contact.shield, WireContact::shield_steps),
    };
}

bool is_valid(const WireContact& contact) {
    bool valid = identity_kind.unpack(contact.identity) < kind_count<ContactKind> &&
                 identity_team.unpack(contact.identity) < kind_count<Team> &&
                 (kind_of(contact) == ContactKind::ship) == ship_of(contact.id).has_value();
    int squares = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const int component = std::min(std::abs(contact.orientation.smallest[i]), WireOrientation::scale + 1);
        squares += component * component;
        valid &= std::abs(contact.position[i]) <= WireContact::position_limit;
        valid &= std::abs(contact.velocity[i]) <= WireContact::velocity_limit;
    }
    return valid && squares <= WireOrientation::scale * WireOrientation::scale;
}

Quat expand(const WireOrientation& orientation) {
    const Components all = restore(orientation, Unit::one_raw / WireOrientation::scale);
    return {{all[0]}, {all[1]}, {all[2]}, {all[3]}};
}

Contact expand(const WireContact& contact) {
    const auto flag = [&](int bit) { return (contact.flags >> bit & 1) != 0; };
    return {
        .id = contact.id,
        .kind = kind_of(contact),
        .type = type_of(contact),
        .team = static_cast<Team>(identity_team.unpack(contact.identity)),
        .life = identity_life.unpack(contact.identity),
        .pose = {position_of(contact), expand(contact.orientation)},
        .velocity = velocity_of(contact),
        .hull = Fixed::from_int(contact.hull) / WireContact::hull_steps,
        .shield = Fixed::from_int(contact.shield) / WireContact::shield_steps,
        .flags = {flag(0), flag(1), flag(2), flag(3), flag(4), flag(5), flag(6)},
    };
}

std::array<std::int16_t, 3> components_without(const WireOrientation& orientation, std::uint8_t largest) {
    return leave_out(restore(orientation, 1), largest);
}

}  // namespace farplane
