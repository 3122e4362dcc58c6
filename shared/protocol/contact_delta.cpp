#include "shared/protocol/contact_delta.hpp"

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
    if (ticks == 0) return {8, 5, 16};
    if (has_trend && ticks <= 2) return {0, 0, 0};
    if (has_trend && ticks <= 4) return {1, 0, 0};
    if (has_trend && ticks <= 8) return {2, 1, 0};
    if (ticks <= 6) return {3, 1, 0};
    if (ticks <= 12) return {4, 2, 1};
    if (ticks <= 22) return {5, 3, 3};
    if (ticks <= 48) return {6, 4, 6};
    if (ticks <= 80) return {7, 4, 8};
    if (ticks <= 120) return {8, 5, 11};
    return {9, 5, 12};
}

// The three values of an orientation, a velocity or a position.
using Triple = std::array<std::int32_t, 3>;

template <typename Value>
constexpr Triple widened(const std::array<Value, 3>& values) {
    return {values[0], values[1], values[2]};
}

// The predictions below say where a contact is expected to be. Both ends must work them out to the same bits, and each
// may read only those parts of `now` that are sent before its own.

// A ship mostly goes on turning and speeding up as it was. This is the share of the last change that is expected again.
struct Trend {
    static constexpr int fraction_bits = 4;

    const WireContact* earlier = nullptr;  // null if there is no trend
    int gain = 0;

    [[nodiscard]] Triple continued(const Triple& before, const Triple& last) const {
        const auto part = [&](std::size_t i) {
            return last[i] + shift_rounding((last[i] - before[i]) * gain, fraction_bits);
        };
        return {part(0), part(1), part(2)};
    }
};

Trend trend_of(const Baseline& baseline, Ticks spacing) {
    const WireContact* earlier = baseline.earlier;
    const bool is_same_life = earlier != nullptr && !earlier->gone && earlier->identity == baseline.contact->identity;
    if (!is_same_life || baseline.age > longest_trend) return {};
    constexpr int damped_one = 14;  // a little less than 1, in sixteenths
    return {earlier, damped_one * baseline.age.count() / spacing.count()};
}

Triple expected_orientation(const WireContact& now, const WireContact& old, Trend trend) {
    const std::uint8_t largest = now.orientation.largest;
    if (largest != old.orientation.largest) return widened(components_without(old.orientation, largest));
    if (trend.earlier == nullptr || trend.earlier->orientation.largest != largest)
        return widened(old.orientation.smallest);
    return trend.continued(widened(trend.earlier->orientation.smallest), widened(old.orientation.smallest));
}

// After a third of a second, where the nose now points says more than where the ship was going.
Triple expected_velocity(const WireContact& now, const Baseline& baseline, Trend trend) {
    constexpr Ticks time_to_follow_the_nose{20};
    const Triple old = widened(baseline.contact->velocity);
    if (trend.earlier != nullptr) return trend.continued(widened(trend.earlier->velocity), old);
    if (baseline.age < time_to_follow_the_nose) return old;

    const std::uint32_t speed =
        square_root(static_cast<std::uint64_t>(old[0] * old[0] + old[1] * old[1] + old[2] * old[2]));
    const Triple nose = nose_of(now.orientation, static_cast<std::int32_t>(speed));
    return {(old[0] + 3 * nose[0]) / 4, (old[1] + 3 * nose[1]) / 4, (old[2] + 3 * nose[2]) / 4};
}

// Exact under constant acceleration, given that a tick moves a ship by its new velocity.
Triple expected_position(const WireContact& now, const Baseline& baseline) {
    if (baseline.age == Ticks::zero()) return {};
    // How many steps of position half a step of velocity covers in a tick, in 16.16.
    constexpr std::int64_t steps_per_tick =
        (Fixed::one_raw << (WireContact::velocity_shift - WireContact::position_shift - 1)) / sim::ticks_per_second;
    constexpr std::int64_t limit = WireContact::position_limit;
    const WireContact& old = *baseline.contact;
    const std::int64_t ticks = baseline.age.count();
    const auto part = [&](std::size_t i) {
        const std::int64_t twice_the_velocities = old.velocity[i] * (ticks - 1) + now.velocity[i] * (ticks + 1);
        const std::int64_t travelled = shift_rounding(twice_the_velocities * steps_per_tick, Fixed::fraction_bits);
        return static_cast<std::int32_t>(std::clamp(old.position[i] + travelled, -limit, limit));
    };
    return {part(0), part(1), part(2)};
}

// The same bits as one at a time, but in a single write where the values are small, as they nearly always are.
void write_signed_golombs(BitWriter& bits, const Triple& values, int order) {
    struct Code {
        std::uint8_t width = 0;  // of the value, less its top one
        std::uint8_t one_and_rest = 0;
    };
    static constexpr auto codes = [] {
        std::array<Code, 256> table{};
        for (unsigned shifted = 1; shifted < table.size(); ++shifted) {
            const int width = static_cast<int>(std::bit_width(shifted)) - 1;
            table[shifted] = {static_cast<std::uint8_t>(width),
                              static_cast<std::uint8_t>(low_bits(shifted, width) << 1 | 1)};
        }
        return table;
    }();

    const auto shifted = [&](std::int32_t value) {
        return static_cast<std::uint32_t>((value << 1) ^ (value >> 31)) + (1U << order);
    };
    const std::array all{shifted(values[0]), shifted(values[1]), shifted(values[2])};
    if ((all[0] | all[1] | all[2]) >= codes.size()) {
        for (const std::int32_t value : values) bits.write_signed_golomb(value, order);
        return;
    }
    std::uint64_t word = 0;
    int count = 0;
#pragma GCC unroll 3
    for (const std::uint32_t value : all) {
        const auto [width, one_and_rest] = codes[value];
        count += width - order;
        word |= std::uint64_t{one_and_rest} << count;
        count += width + 1;
    }
    bits.write(word, count);
}

// The two directions of `transfer` below.
struct Writing {
    BitWriter& bits;

    bool flag(bool value) const {
        bits.write(value, 1);
        return value;
    }

    void whole(const auto& value, int count) const { bits.write(value, count); }
    static void flip(std::uint16_t /*flags*/, Changes /*flipped*/) {}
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

    void triple(const auto& values, const Triple& expected, int dropped_bits, int order) const {
        const auto residual = [&](std::size_t i) {
            return (values[i] >> dropped_bits) - nearest_step(expected[i], dropped_bits);
        };
        write_signed_golombs(bits, {residual(0), residual(1), residual(2)}, order);
    }
};

struct Reading {
    BitReader& bits;

    bool flag(bool /*unknown*/) const { return bits.read(1) != 0; }

    template <typename Value>
    void whole(Value& value, int count) const {
        value = static_cast<Value>(bits.read(count));
    }
    static void flip(std::uint16_t& flags, Changes flipped) { flags = static_cast<std::uint16_t>(flags ^ flipped); }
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
    template <typename Value>
    void triple(std::array<Value, 3>& values, const Triple& expected, int dropped_bits, int order) const {
        const Triple residuals = bits.read_signed_golombs(std::array{order, order, order});
#pragma GCC unroll 3
        for (std::size_t i = 0; i < 3; ++i) {
            values[i] = static_cast<Value>((nearest_step(expected[i], dropped_bits) + residuals[i]) << dropped_bits);
        }
    }
};

bool has_moved(const WireContact& old, const WireContact& now) {
    return now.position != old.position || now.velocity != old.velocity || now.orientation != old.orientation;
}

// It is compiled for each tier, so that the shifts and the division are by constants.
template <Tier In>
void transfer_motion(auto stream, auto& now, const Baseline& baseline) {
    constexpr Precision dropped = precision_of(In);
    const Trend trend = trend_of(baseline, spacing_of(In));
    const Orders orders = orders_for(baseline.age, trend.earlier != nullptr);
    stream.triple(now.orientation.smallest, expected_orientation(now, *baseline.contact, trend), dropped.orientation,
                  std::max(orders.orientation - dropped.orientation, 0));
    stream.triple(now.velocity, expected_velocity(now, baseline, trend), dropped.velocity,
                  std::max(orders.velocity - dropped.velocity, 0));
    stream.triple(now.position, expected_position(now, baseline), dropped.position,
                  std::max(orders.position - dropped.position, 0));
}

// When reading, `now` starts as a copy of the baseline. Returns false for a contact that is gone.
bool transfer(auto stream, auto& now, Tier tier, Baseline baseline) {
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
    if (!flies(now)) {
        if (!stream.flag(has_moved(*baseline.contact, now))) return true;
        tier = Tier::full;
        baseline.earlier = nullptr;
    }

    switch (tier) {
    case Tier::full: transfer_motion<Tier::full>(stream, now, baseline); break;
    case Tier::reduced: transfer_motion<Tier::reduced>(stream, now, baseline); break;
    case Tier::sparse: transfer_motion<Tier::sparse>(stream, now, baseline); break;
    case Tier::distant: transfer_motion<Tier::distant>(stream, now, baseline); break;
    case Tier::remote: transfer_motion<Tier::remote>(stream, now, baseline); break;
    }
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
