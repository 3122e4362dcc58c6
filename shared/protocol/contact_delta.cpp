#include "shared/protocol/contact_delta.hpp"

#include <tuple>

namespace farplane::protocol {
namespace {

constexpr int hull_bits = std::bit_width(unsigned{WireContact::hull_steps});
constexpr int shield_bits = std::bit_width(unsigned{WireContact::shield_steps});
constexpr int largest_bits = 2;  // which of a quaternion's four components

// A contact that is sent whole is sent as its difference from this.
constexpr WireContact blank{.hull = WireContact::hull_steps, .shield = WireContact::shield_steps};

// A set of the things about a contact that seldom change. The lowest bits are the cheapest to send.
using Changes = std::uint32_t;
constexpr Changes new_shield = 1U << 0;
constexpr Changes new_largest = 1U << 1;
constexpr Changes new_hull = 1U << 2;
constexpr int first_flag = 3;  // a bit for each flag that has flipped
constexpr Changes now_gone = 1U << (first_flag + flag_bits);
constexpr Changes replaced = now_gone << 1;  // by another life, or by another entity with the same id
constexpr int change_count = std::bit_width(replaced);
constexpr int change_gap_order = 1;

Changes changes_between(const WireContact& old, const WireContact& now) {
    return (now.shield != old.shield ? new_shield : 0) | (now.hull != old.hull ? new_hull : 0) |
           (now.orientation.largest != old.orientation.largest ? new_largest : 0) |
           static_cast<Changes>(now.flags ^ old.flags) << first_flag;
}

// The Exp-Golomb orders of the three residuals, for values at full precision. They were fitted to AI battles.
struct Orders {
    int orientation;
    int velocity;
    int position;
};

constexpr Orders orders_for(Ticks age, bool has_trend) {
    const int ticks = age.count();
    if (ticks == 0) return {9, 7, 16};
    if (has_trend && ticks <= 4) return {1, 0, 0};
    if (has_trend && ticks <= 6) return {2, 1, 0};
    if (ticks <= 6) return {3, 2, 0};
    if (ticks <= 12) return {4, 3, 0};
    if (ticks <= 22) return {5, 4, 3};
    if (ticks <= 40) return {6, 5, 6};
    if (ticks <= 80) return {7, 6, 8};
    return {8, 6, 10};
}

// Where a contact is expected to be, given its baseline. Both ends must work this out to the same bits.
struct Prediction {
    const WireContact& old;
    Ticks age;
    Precision precision;
    Orders orders;
    std::array<std::int32_t, 3> orientation;
    std::array<std::int32_t, 3> velocity;

    // Exact under constant acceleration, given that a tick moves a ship by its new velocity.
    [[nodiscard]] std::int32_t position(const WireContact& now, std::size_t axis) const {
        if (age == Ticks::zero()) return 0;
        // Twice the sum of the velocities of those ticks.
        const std::int64_t ticks = age.count();
        const std::int64_t doubled = old.velocity[axis] * (ticks - 1) + now.velocity[axis] * (ticks + 1);
        // How many steps of position half a step of velocity covers in a tick, in 16.16.
        constexpr std::int64_t steps_per_tick =
            (Fixed::one_raw << (WireContact::velocity_shift - WireContact::position_shift - 1)) / sim::ticks_per_second;
        const std::int64_t travelled = shift_rounding(doubled * steps_per_tick, Fixed::fraction_bits);
        constexpr std::int64_t limit = WireContact::position_limit;
        return static_cast<std::int32_t>(std::clamp(old.position[axis] + travelled, -limit, limit));
    }
};

// A ship mostly goes on turning and speeding up as it was.
[[gnu::always_inline]] inline bool add_trend(Prediction& predicted, const WireContact& now, const WireContact& earlier,
                                             Tier tier) {
    const WireContact& old = predicted.old;
    if (earlier.gone || earlier.identity != old.identity || predicted.age > longest_trend) return false;

    constexpr int fraction_bits = 4;
    constexpr int damped_one = 14;  // a little less than 1, in sixteenths
    const int gain =
        damped_one * predicted.age.count() >> std::countr_zero(static_cast<unsigned>(spacing_of(tier).count()));
    const bool same_largest =
        earlier.orientation.largest == old.orientation.largest && now.orientation.largest == old.orientation.largest;
    const int orientation_gain = same_largest ? gain : 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const int turn = old.orientation.smallest[i] - earlier.orientation.smallest[i];
        predicted.orientation[i] += shift_rounding(turn * orientation_gain, fraction_bits);
        predicted.velocity[i] += shift_rounding((old.velocity[i] - earlier.velocity[i]) * gain, fraction_bits);
    }
    return true;
}

// Of `now`, only the identity and the largest component are read.
[[gnu::always_inline]] inline Prediction predict(const WireContact& now, Tier tier, const Baseline& baseline) {
    const WireContact& old = *baseline.contact;
    const std::array<std::int16_t, 3> smallest = now.orientation.largest == old.orientation.largest
                                                     ? old.orientation.smallest
                                                     : components_without(old.orientation, now.orientation.largest);
    Prediction predicted{.old = old,
                         .age = baseline.age,
                         .precision = precision_for(now, tier),
                         .orientation = {smallest[0], smallest[1], smallest[2]},
                         .velocity = {old.velocity[0], old.velocity[1], old.velocity[2]}};
    const bool has_trend = baseline.earlier != nullptr && add_trend(predicted, now, *baseline.earlier, tier);
    const Orders fine = orders_for(baseline.age, has_trend);
    predicted.orders = {std::max(fine.orientation - predicted.precision.orientation, 0),
                        std::max(fine.velocity - predicted.precision.velocity, 0),
                        std::max(fine.position - predicted.precision.position, 0)};
    return predicted;
}

// The two directions of `transfer` below.
struct Writing {
    BitWriter& bits;

    bool flag(bool value) const {
        bits.write(value, 1);
        return value;
    }

    void whole(const auto& value, int count) const { bits.write(value, count); }
    static void flip(std::uint8_t /*flags*/, Changes /*flipped*/) {}
    static void restart(const WireContact& /*now*/) {}

    // Each member as a 1 and its gap from the one before, and then a 0.
    Changes changes(Changes set) const {
        int next = 0;
        for (Changes left = set; flag(left != 0); left &= left - 1) {
            const int member = std::countr_zero(left);
            bits.write_golomb(static_cast<std::uint32_t>(member - next), change_gap_order);
            next = member + 1;
        }
        return set;
    }

    [[gnu::always_inline]] void axis(const WireContact& now, std::size_t i, const Prediction& predicted) const {
        const auto residual = [&](std::int32_t value, std::int32_t expected, int dropped_bits, int order) {
            bits.write_signed_golomb((value >> dropped_bits) - nearest_step(expected, dropped_bits), order);
        };
        const auto& [precision, orders] = std::tie(predicted.precision, predicted.orders);
        residual(now.orientation.smallest[i], predicted.orientation[i], precision.orientation, orders.orientation);
        residual(now.velocity[i], predicted.velocity[i], precision.velocity, orders.velocity);
        residual(now.position[i], predicted.position(now, i), precision.position, orders.position);
    }
};

struct Reading {
    BitReader& bits;

    bool flag(bool /*unknown*/) const { return bits.read(1) != 0; }

    template <typename Value>
    void whole(Value& value, int count) const {
        value = static_cast<Value>(bits.read(count));
    }
    static void flip(std::uint8_t& flags, Changes flipped) { flags = static_cast<std::uint8_t>(flags ^ flipped); }
    static void restart(WireContact& now) { now = blank; }

    Changes changes(Changes /*unknown*/) const {
        Changes set = 0;
        for (std::uint32_t member = 0; flag(false); ++member) {
            member += bits.read_golomb(change_gap_order);
            if (member >= change_count) {
                bits.fail();
                break;
            }
            set |= 1U << member;
        }
        return set;
    }

    // A value that does not fit wraps, and is then judged by is_valid like any other.
    [[gnu::always_inline]] void axis(WireContact& now, std::size_t i, const Prediction& predicted) const {
        const auto value = [](std::int32_t expected, std::int32_t residual, int dropped_bits) {
            return (nearest_step(expected, dropped_bits) + residual) << dropped_bits;
        };
        const auto& [precision, orders] = std::tie(predicted.precision, predicted.orders);
        const auto [orientation, velocity, position] =
            bits.read_signed_golombs(std::array{orders.orientation, orders.velocity, orders.position});
        now.orientation.smallest[i] =
            static_cast<std::int16_t>(value(predicted.orientation[i], orientation, precision.orientation));
        now.velocity[i] = static_cast<std::int16_t>(value(predicted.velocity[i], velocity, precision.velocity));
        now.position[i] = value(predicted.position(now, i), position, precision.position);
    }
};

bool has_moved(const WireContact& old, const WireContact& now) {
    return now.position != old.position || now.velocity != old.velocity || now.orientation != old.orientation;
}

// When reading, `now` starts as a copy of the baseline. Returns false for a contact that is gone.
[[gnu::always_inline]] inline bool transfer(auto stream, auto& now, Tier tier, Baseline baseline) {
    bool is_whole = baseline.contact == nullptr || baseline.contact->gone;
    Changes changes = 0;
    if (is_whole) {
        if (stream.flag(now.gone)) return false;
    } else {
        const WireContact& old = *baseline.contact;
        const Changes fate = now.gone ? now_gone : replaced;
        changes = stream.changes(now.gone || now.identity != old.identity ? fate : changes_between(old, now));
        if ((changes & now_gone) != 0) return false;
        is_whole = (changes & replaced) != 0;
    }
    if (is_whole) {
        baseline = {&blank};
        stream.restart(now);
        stream.whole(now.identity, identity_bits);
        changes = stream.changes(changes_between(blank, now));
    }

    if ((changes & new_shield) != 0) stream.whole(now.shield, shield_bits);
    if ((changes & new_largest) != 0) stream.whole(now.orientation.largest, largest_bits);
    if ((changes & new_hull) != 0) stream.whole(now.hull, hull_bits);
    stream.flip(now.flags, (changes % now_gone) >> first_flag);
    if (!flies(now) && !stream.flag(has_moved(*baseline.contact, now))) return true;

    const Prediction predicted = predict(now, tier, baseline);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) stream.axis(now, i, predicted);
    return true;
}

}  // namespace

// In both directions a copy of the stream stays in registers, which the caller's cannot while bytes are being written.
// Any call that was not inlined would put it back in memory.

[[gnu::flatten]] void write_delta(BitWriter& bits, const WireContact& contact, Tier tier, const Baseline& baseline) {
    BitWriter local = bits;
    transfer(Writing{local}, contact, tier, baseline);
    bits = local;
}

[[gnu::flatten]] void read_delta(BitReader& bits, EntityId id, Tier tier, const Baseline& baseline,
                                 WireContact& contact) {
    contact = baseline.contact != nullptr ? *baseline.contact : blank;
    BitReader local = bits;
    const bool present = transfer(Reading{local}, contact, tier, baseline);
    bits = local;
    if (!present) contact = {.gone = true};
    contact.id = id;
    if (present && !is_valid(contact)) bits.fail();
}

}  // namespace farplane::protocol
