#include "shared/protocol/contact_delta.hpp"

namespace farplane::protocol {
namespace {

constexpr int hull_bits = std::bit_width(unsigned{WireContact::hull_steps});
constexpr int shield_bits = std::bit_width(unsigned{WireContact::shield_steps});
constexpr int largest_bits = 2;  // which of a quaternion's four components
constexpr WireContact blank{};

// Exp-Golomb orders that suit how far a fighting ship strays from its baseline in that time.
struct Orders {
    int position;
    int velocity;
    int orientation;
};

constexpr Orders orders_for(Ticks age) {
    const int ticks = age.count();
    if (ticks == 0) return {16, 7, 9};
    if (ticks <= 6) return {0, 2, 2};
    if (ticks <= 12) return {0, 3, 3};
    if (ticks <= 22) return {2, 3, 4};
    if (ticks <= 40) return {5, 4, 5};
    return {7, 5, 6};
}

struct Prediction {
    const WireContact& old;
    Ticks age;
    std::array<std::int16_t, 3> orientation;

    // Exact under constant acceleration, given that a tick moves a ship by its new velocity.
    [[nodiscard]] std::int32_t position(const WireContact& now, std::size_t axis) const {
        if (age == Ticks::zero()) return 0;
        // Twice the sum of the velocities of those ticks.
        const std::int64_t doubled = old.velocity[axis] * (age.count() - 1) + now.velocity[axis] * (age.count() + 1);
        // How many steps of position half a step of velocity covers in a tick, in 16.16.
        constexpr std::int64_t steps_per_tick =
            (Fixed::one_raw << (WireContact::velocity_shift - WireContact::position_shift - 1)) / sim::ticks_per_second;
        return old.position[axis] +
               static_cast<std::int32_t>(shift_rounding(doubled * steps_per_tick, Fixed::fraction_bits));
    }
};

// The two directions of `transfer` below.
struct Writing {
    BitWriter& bits;

    bool flag(bool value) const {
        bits.write(value, 1);
        return value;
    }
    void whole(const auto& value, int count) const { bits.write(value, count); }
    void axis(const WireContact& now, std::size_t i, const Prediction& predicted, Orders orders) const {
        bits.write_signed_golomb(now.orientation.smallest[i] - predicted.orientation[i], orders.orientation);
        bits.write_signed_golomb(now.velocity[i] - predicted.old.velocity[i], orders.velocity);
        bits.write_signed_golomb(now.position[i] - predicted.position(now, i), orders.position);
    }
};

struct Reading {
    BitReader& bits;

    bool flag(bool /*unknown*/) const { return bits.read(1) != 0; }
    template <typename Value>
    void whole(Value& value, int count) const {
        value = static_cast<Value>(bits.read(count));
    }
    [[gnu::always_inline]] void axis(WireContact& now, std::size_t i, const Prediction& predicted,
                                     Orders orders) const {
        const auto [orientation, velocity, position] =
            bits.read_signed_golombs(std::array{orders.orientation, orders.velocity, orders.position});
        now.orientation.smallest[i] = static_cast<std::int16_t>(predicted.orientation[i] + orientation);
        now.velocity[i] = static_cast<std::int16_t>(predicted.old.velocity[i] + velocity);
        now.position[i] = predicted.position(now, i) + position;
    }
};

// When reading, `now` starts as a copy of `old`. Returns false for a contact that is gone.
[[gnu::always_inline]] inline bool transfer(auto stream, auto& now, const WireContact& old, Ticks age) {
    const bool new_identity = now.identity != old.identity;
    const bool new_flags = now.flags != old.flags;
    const bool new_hull = now.hull != old.hull;
    const bool new_shield = now.shield != old.shield;
    const bool new_largest = now.orientation.largest != old.orientation.largest;
    if (stream.flag(now.gone || new_identity || new_flags || new_hull || new_shield || new_largest)) {
        if (stream.flag(now.gone)) return false;
        if (stream.flag(new_identity)) stream.whole(now.identity, identity_bits);
        if (stream.flag(new_flags)) stream.whole(now.flags, flag_bits);
        if (stream.flag(new_hull)) stream.whole(now.hull, hull_bits);
        if (stream.flag(new_shield)) stream.whole(now.shield, shield_bits);
        if (stream.flag(new_largest)) stream.whole(now.orientation.largest, largest_bits);
    }

    const Orders orders = orders_for(age);
    const bool same_largest = now.orientation.largest == old.orientation.largest;
    const Prediction predicted{
        old, age,
        same_largest ? old.orientation.smallest : components_without(old.orientation, now.orientation.largest)};
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) stream.axis(now, i, predicted, orders);
    return true;
}

}  // namespace

void write_delta(BitWriter& bits, const WireContact& contact, Baseline baseline) {
    transfer(Writing{bits}, contact, baseline.contact ? *baseline.contact : blank, baseline.age);
}

[[gnu::flatten]] void read_delta(BitReader& bits, EntityId id, Baseline baseline, WireContact& contact) {
    const WireContact& old = baseline.contact ? *baseline.contact : blank;
    contact = old;
    contact.id = id;
    // A copy stays in registers, which the caller's cannot while the contact's bytes are being written.
    // Any call that was not inlined would put it back in memory.
    BitReader local = bits;
    const bool present = transfer(Reading{local}, contact, old, baseline.age);
    bits = local;
    if (!present) {
        contact = {.id = id, .gone = true};
    } else if (!is_valid(contact)) {
        bits.fail();
    }
}

}  // namespace farplane::protocol
