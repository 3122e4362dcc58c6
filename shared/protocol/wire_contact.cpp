#include "shared/protocol/wire_contact.hpp"

#include <cstdlib>

namespace farplane::protocol {
namespace {

using Components = std::array<std::int32_t, 4>;

// Where the i-th of the three smaller components is among all four.
constexpr std::size_t skipping(std::size_t largest, std::size_t i) { return i < largest ? i : i + 1; }

// A quaternion and its negation are the same rotation, so the one left out can always be positive.
std::array<std::int16_t, 3> leave_out(const Components& all, std::size_t largest) {
    const int sign = all[largest] < 0 ? -1 : 1;
    std::array<std::int16_t, 3> rest{};
    for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = static_cast<std::int16_t>(sign * all[skipping(largest, i)]);
    return rest;
}

// All four components, each multiplied by `step`.
Components restore(const WireOrientation& orientation, std::int32_t step) {
    Components all{};
    std::int64_t remainder = WireOrientation::scale * WireOrientation::scale;
    for (std::size_t i = 0; i < orientation.smallest.size(); ++i) {
        const std::int32_t component = orientation.smallest[i];
        all[skipping(orientation.largest, i)] = component * step;
        remainder -= component * component;
    }
    all[orientation.largest] = static_cast<std::int32_t>(
        square_root(static_cast<std::uint64_t>(std::max<std::int64_t>(remainder, 0) * step * step)));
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

// Rounds up, so that a ship with any hull left shows some.
std::uint8_t share_in_steps(Fixed share, int steps) {
    const Fixed exact = std::clamp(share, 0_fx, 1_fx) * steps;
    return static_cast<std::uint8_t>((exact.raw + Fixed::one_raw - 1) / Fixed::one_raw);
}

std::uint16_t pack_flags(sight::ContactFlags flags) {
    const auto [firing, boosting, cruising, invulnerable, carrying, displaced, gun] = flags;
    return static_cast<std::uint16_t>(firing | (boosting << 1) | (cruising << 2) | (invulnerable << 3) |
                                      (carrying << 4) | (displaced << 5) | (gun << WireContact::gun_shift));
}

sight::ContactFlags unpack_flags(std::uint16_t bits) {
    const auto bit = [&](int index) { return ((bits >> index) & 1) != 0; };
    return {bit(0), bit(1), bit(2), bit(3), bit(4), bit(5), static_cast<std::uint8_t>(bits >> WireContact::gun_shift)};
}

}  // namespace

WireContact quantise(const sight::Contact& contact) {
    const auto position_steps = [](Fixed c) {
        return in_steps(c, WireContact::position_shift, WireContact::position_limit);
    };
    const auto velocity_steps = [](Fixed c) {
        return static_cast<std::int16_t>(in_steps(c, WireContact::velocity_shift, WireContact::velocity_limit));
    };
    // Presence is not sent: each client works out its own.
    const auto& [id, kind, type, team, life, pose, velocity, hull, shield, flags, presence] = contact;
    const unsigned identity =
        identity_kind.pack(kind) | identity_type.pack(type) | identity_team.pack(team) | identity_life.pack(life);
    return {
        .position = {position_steps(pose.position.x), position_steps(pose.position.y), position_steps(pose.position.z)},
        .velocity = {velocity_steps(velocity.x), velocity_steps(velocity.y), velocity_steps(velocity.z)},
        .orientation = quantise(pose.orientation),
        .id = id,
        .identity = static_cast<std::uint16_t>(identity),
        .flags = pack_flags(flags),
        .hull = share_in_steps(hull, WireContact::hull_steps),
        .shield = share_in_steps(shield, WireContact::shield_steps),
    };
}

bool is_valid(const WireContact& contact) {
    bool valid = identity_kind.unpack(contact.identity) < sim::kind_count<sim::ContactKind> &&
                 identity_team.unpack(contact.identity) < sim::kind_count<Team> &&
                 (kind_of(contact) == sim::ContactKind::ship) == ship_of(contact.id).has_value();
    int squares = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const int component = std::min(std::abs(contact.orientation.smallest[i]), WireOrientation::scale + 1);
        squares += component * component;
        valid &= std::abs(std::int64_t{contact.position[i]}) <= WireContact::position_limit;
        valid &= std::abs(contact.velocity[i]) <= WireContact::velocity_limit;
    }
    return valid && squares <= WireOrientation::scale * WireOrientation::scale;
}

Quat expand(const WireOrientation& orientation) {
    const Components all = restore(orientation, Unit::one_raw / WireOrientation::scale);
    return {{all[0]}, {all[1]}, {all[2]}, {all[3]}};
}

sight::Contact expand(const WireContact& contact) {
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
        .flags = unpack_flags(contact.flags),
    };
}

std::array<std::int32_t, 3> nose_of(const WireOrientation& orientation, std::int32_t length) {
    const Components all = restore(orientation, 1);
    const auto [w, x, y, z] = std::array<std::int64_t, 4>{all[0], all[1], all[2], all[3]};
    constexpr std::int64_t one = WireOrientation::scale * WireOrientation::scale;
    const auto scaled = [&](std::int64_t part) {
        return static_cast<std::int32_t>(std::clamp(part, -one, one) * length / one);
    };
    return {scaled(2 * (x * z + w * y)), scaled(2 * (y * z - w * x)), scaled(one - 2 * (x * x + y * y))};
}

std::array<std::int16_t, 3> components_without(const WireOrientation& orientation, std::uint8_t largest) {
    return leave_out(restore(orientation, 1), largest);
}

}  // namespace farplane::protocol
