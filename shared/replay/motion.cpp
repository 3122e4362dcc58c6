#include "shared/replay/motion.hpp"

#include <bit>

#include "shared/sim/ship.hpp"

namespace farplane::replay {
namespace {

// Where each quantity starts among the numbers.
constexpr std::size_t first_velocity = 0;
constexpr std::size_t first_position = 3;
constexpr std::size_t first_orientation = 6;
constexpr std::size_t first_health = 10;

// Each number's range, in its steps. They are the format's own, whatever the simulation's limits become.
constexpr std::int32_t fastest = 4000 / 2;
constexpr std::int32_t farthest = 16000 * 8;
constexpr std::int32_t unit_component = 1024;  // a quaternion component of 1
constexpr std::int32_t full_health = 128;      // hull or shield
constexpr Motion::Numbers lowest{
    -fastest,        -fastest,        -fastest,        -farthest,       -farthest, -farthest,
    -unit_component, -unit_component, -unit_component, -unit_component, 0,         0};
constexpr Motion::Numbers highest{fastest,        fastest,        fastest,        farthest,
                                  farthest,       farthest,       unit_component, unit_component,
                                  unit_component, unit_component, full_health,    full_health};
static_assert(velocity_step * fastest >= sim::speed_limit && position_step * farthest >= sim::world_limit,
              "the format is too small");

bool is_in_range(std::size_t index, std::int32_t number) { return lowest[index] <= number && number <= highest[index]; }

constexpr std::uint64_t escape = 15;  // the difference is in the stream of large ones
constexpr std::int64_t largest_difference = 1 << 20;

template <int Bits>
std::int32_t nearest_step(FixedPoint<Bits> value, FixedPoint<Bits> step) {
    const int bits = std::countr_zero(static_cast<std::uint32_t>(step.raw));
    return static_cast<std::int32_t>(shift_rounding<std::int64_t>(value.raw, bits));
}

// Rounds up, so that a ship with any hull left shows some.
std::int32_t health_steps(Fixed share) { return (share.raw + health_step.raw - 1) / health_step.raw; }

Motion::Numbers quantised(const sight::Contact& contact) {
    const Vec3 v = contact.velocity;
    const Vec3 p = contact.pose.position;
    const Quat q = contact.pose.orientation;
    return {
        nearest_step(v.x, velocity_step),    nearest_step(v.y, velocity_step),    nearest_step(v.z, velocity_step),
        nearest_step(p.x, position_step),    nearest_step(p.y, position_step),    nearest_step(p.z, position_step),
        nearest_step(q.w, orientation_step), nearest_step(q.x, orientation_step), nearest_step(q.y, orientation_step),
        nearest_step(q.z, orientation_step), health_steps(contact.hull),          health_steps(contact.shield)};
}

}  // namespace

std::int32_t Motion::predict(std::size_t index, const Numbers& earlier_of_this_tick) const {
    if (index >= first_health) return last_[index];
    const bool is_position = index >= first_position && index < first_orientation;
    if (!is_position) return last_[index] + (last_[index] - before_last_[index]);

    // In a tick, one step of velocity covers 16/60 of a step of position, which is nearly 2185 / 2^13.
    constexpr std::int32_t travel_per_step = 2185;
    constexpr int travel_bits = 13;
    const std::int32_t speed = earlier_of_this_tick[first_velocity + (index - first_position)];
    return last_[index] + shift_rounding(speed * travel_per_step, travel_bits);
}

void Motion::accept(const Numbers& numbers) {
    before_last_ = started_ ? last_ : numbers;
    last_ = numbers;
    started_ = true;
}

void Motion::write(const sight::Contact& contact, std::span<Bytes, motion_planes> planes, RecordWriter& large) {
    const Numbers numbers = quantised(contact);
    const auto half_byte = [&](std::size_t index) {
        if (!is_in_range(index, numbers[index])) throw Unrecordable(numbers[index], lowest[index], highest[index]);
        const std::int64_t difference = numbers[index] - predict(index, numbers);
        if (zigzag(difference) < escape) return zigzag(difference);
        large.exchange(difference, -largest_difference, largest_difference);
        return escape;
    };
    for (std::size_t plane = 0; plane < motion_planes; ++plane) {
        const std::uint64_t low = half_byte(2 * plane);
        const std::uint64_t high = half_byte(2 * plane + 1);
        planes[plane].push_back(static_cast<std::uint8_t>(low | (high << 4)));
    }
    accept(numbers);
}

void Motion::read(std::span<RecordReader, motion_planes> planes, RecordReader& large) {
    Numbers numbers{};
    const auto take = [&](std::size_t index, std::uint64_t half_byte) {
        std::int64_t difference = unzigzag(half_byte);
        if (half_byte == escape) large.exchange(difference, -largest_difference, largest_difference);
        numbers[index] = predict(index, numbers) + static_cast<std::int32_t>(difference);
        require(is_in_range(index, numbers[index]), "a pose is out of range");
    };
    for (std::size_t plane = 0; plane < motion_planes; ++plane) {
        const std::uint8_t byte = planes[plane].take(1)[0];
        take(2 * plane, byte & 15U);
        take(2 * plane + 1, byte >> 4U);
    }
    accept(numbers);
}

void Motion::show(sight::Contact& contact) const {
    const auto vector_at = [&](std::size_t first, Fixed step) {
        return Vec3{step * last_[first], step * last_[first + 1], step * last_[first + 2]};
    };
    const auto component = [&](std::size_t i) { return orientation_step * last_[first_orientation + i]; };
    contact.velocity = vector_at(first_velocity, velocity_step);
    contact.pose = {vector_at(first_position, position_step),
                    normalised({component(0), component(1), component(2), component(3)})};
    contact.hull = health_step * last_[first_health];
    contact.shield = health_step * last_[first_health + 1];
}

}  // namespace farplane::replay
