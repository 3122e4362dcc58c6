#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "shared/protocol/tier.hpp"
#include "shared/sight/contact.hpp"
#include "shared/sim/ship.hpp"

namespace farplane::protocol {

// The three smallest components of a quaternion whose largest is positive, in 10 bits each.
struct WireOrientation {
    static constexpr int scale = 723;  // none of the three exceeds 1/sqrt(2)

    std::array<std::int16_t, 3> smallest{};
    std::uint8_t largest = 0;  // w, x, y or z

    friend bool operator==(const WireOrientation&, const WireOrientation&) = default;
};

// A run of bits inside WireContact::identity.
struct IdentityField {
    int shift = 0;
    int width = 0;

    [[nodiscard]] constexpr int end() const { return shift + width; }
    [[nodiscard]] constexpr unsigned mask() const { return (1U << width) - 1; }
    [[nodiscard]] constexpr unsigned pack(auto value) const { return (static_cast<unsigned>(value) & mask()) << shift; }
    [[nodiscard]] constexpr std::uint8_t unpack(unsigned identity) const {
        return static_cast<std::uint8_t>((identity >> shift) & mask());
    }
};

// From the lowest bit. Each is as wide as its values need, so a new kind widens the first and moves the others up.
inline constexpr IdentityField identity_kind{0, sim::kind_bits<sim::ContactKind>};
inline constexpr IdentityField identity_type{identity_kind.end(), std::bit_width(sight::contact_types - 1)};
inline constexpr IdentityField identity_team{identity_type.end(), sim::kind_bits<Team>};
inline constexpr IdentityField identity_life{identity_team.end(), std::bit_width(sight::contact_lives - 1)};

// A Contact as snapshots carry it. Both ends keep these as baselines, so they must agree to the bit.
struct WireContact {
    static constexpr int position_shift = 13;  // steps of 1/8 unit
    static constexpr int velocity_shift = 18;  // steps of 4 units a second
    static constexpr int position_limit = sim::world_limit.raw >> position_shift;
    static constexpr int velocity_limit = sim::speed_limit.raw >> velocity_shift;
    static constexpr int hull_steps = 63;
    static constexpr int shield_steps = 15;
    static constexpr unsigned firing_flag = 1;
    static constexpr int gun_shift = 6;  // the flags' upper bits are the number of the gun
    static constexpr unsigned flags_without_gun = (1U << gun_shift) - 1;

    std::array<std::int32_t, 3> position{};
    std::array<std::int16_t, 3> velocity{};
    WireOrientation orientation;
    EntityId id = EntityId::none;
    std::uint16_t identity = 0;  // kind, type, team and life, which seldom change
    std::uint16_t flags = 0;
    std::uint8_t hull = 0;
    std::uint8_t shield = 0;
    bool gone = false;  // dead or removed; on the wire it then has nothing but its id

    friend bool operator==(const WireContact&, const WireContact&) = default;
};

inline constexpr int identity_bits = identity_life.end();
static_assert(identity_bits <= std::numeric_limits<decltype(WireContact::identity)>::digits, "widen `identity`");

inline constexpr int flag_bits = WireContact::gun_shift + std::bit_width(sim::max_offers - 1);

[[nodiscard]] WireContact quantise(const sight::Contact& contact);

// Whether a contact that came from the network is in range, and so safe to expand.
[[nodiscard]] bool is_valid(const WireContact& contact);

[[nodiscard]] sight::Contact expand(const WireContact& contact);
[[nodiscard]] Quat expand(const WireOrientation& orientation);

[[nodiscard]] constexpr Vec3 position_of(const WireContact& contact) {
    const auto part = [&](std::size_t i) { return Fixed{contact.position[i] << WireContact::position_shift}; };
    return {part(0), part(1), part(2)};
}

[[nodiscard]] constexpr Vec3 velocity_of(const WireContact& contact) {
    const auto part = [&](std::size_t i) { return Fixed{contact.velocity[i] << WireContact::velocity_shift}; };
    return {part(0), part(1), part(2)};
}

[[nodiscard]] constexpr sim::ContactKind kind_of(const WireContact& contact) {
    return static_cast<sim::ContactKind>(identity_kind.unpack(contact.identity));
}

[[nodiscard]] constexpr std::uint8_t type_of(const WireContact& contact) {
    return identity_type.unpack(contact.identity);
}

// Any bits may be asked about, valid or not.
[[nodiscard]] constexpr bool flies(const WireContact& contact) {
    const std::size_t kind = identity_kind.unpack(contact.identity);
    return kind < sim::contact_traits.size() && sim::contact_traits[kind].flies;
}

// What stays put costs next to nothing to send again, so it is exact in every tier.
[[nodiscard]] constexpr Precision precision_for(const WireContact& contact, Tier tier) {
    return flies(contact) ? precision_of(tier) : Precision{};
}

// The value in steps of 2^dropped_bits.
[[nodiscard]] constexpr std::int32_t nearest_step(std::int32_t value, int dropped_bits) {
    return (value + ((1 << dropped_bits) >> 1)) >> dropped_bits;
}

// The contact as a tier carries it: in the same units, but rounded so that the low bits are zero. Which gun is
// chosen shows only while it fires, and a remote ship shows nothing of its state but that it fires.
[[nodiscard]] constexpr WireContact coarsened(WireContact contact, Tier tier) {
    if (tier == Tier::full) return contact;
    const Precision precision = precision_for(contact, tier);
    if ((contact.flags & WireContact::firing_flag) == 0) contact.flags &= WireContact::flags_without_gun;
    if (tier == Tier::remote) {
        contact.hull = WireContact::hull_steps;
        contact.shield = WireContact::shield_steps;
        contact.flags &= WireContact::firing_flag;
        constexpr int step = 1 << precision_of(Tier::remote).velocity;
        constexpr int fastest = WireContact::velocity_limit / step * step;
        for (std::int16_t& part : contact.velocity)
            part = static_cast<std::int16_t>(std::clamp<int>(part, -fastest, fastest));
    }
    const auto round = []<typename Value>(Value& value, int dropped_bits) {
        value = static_cast<Value>(nearest_step(value, dropped_bits) << dropped_bits);
    };
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
        round(contact.position[i], precision.position);
        round(contact.velocity[i], precision.velocity);
        round(contact.orientation.smallest[i], precision.orientation);
    }
    return contact;
}

static_assert(WireContact::position_limit % (1 << precision_of(Tier::remote).position) == 0 &&
                  WireContact::velocity_limit % (1 << precision_of(Tier::distant).velocity) == 0,
              "rounding must not pass a limit");

// Where the nose points, as a vector of about this length. Any bits may be asked about, valid or not.
[[nodiscard]] std::array<std::int32_t, 3> nose_of(const WireOrientation& orientation, std::int32_t length);

// The same orientation's other three components when `largest` is left out instead.
[[nodiscard]] std::array<std::int16_t, 3> components_without(const WireOrientation& orientation, std::uint8_t largest);

}  // namespace farplane::protocol
