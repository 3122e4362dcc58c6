#include "shared/replay/motion.hpp"

#include <bit>

namespace farplane::replay {
namespace {

// Where each quantity starts among the numbers.
constexpr std::size_t velocity = 0;
constexpr std::size_t position = 3;
constexpr std::size_t orientation = 6;
constexpr std::size_t health = 10;

// Each number's range is the format's own, whatever the rules' limits become.
constexpr std::int32_t top_speed = 4000 / 2;
constexpr std::int32_t edge = 16000 * 8;
constexpr Motion::Numbers lowest{-top_speed, -top_speed, -top_speed, -edge, -edge, -edge,
                                 -1024,      -1024,      -1024,      -1024, 0,     0};
constexpr Motion::Numbers highest{top_speed, top_speed, top_speed, edge, edge, edge, 1024, 1024, 1024, 1024, 128, 128};

constexpr std::uint64_t escape = 15;  // the difference is in the stream of large ones
constexpr std::int64_t largest_difference = 1 << 20;

template <int Bits>
std::int32_t nearest_step(FixedPoint<Bits> value, FixedPoint<Bits> step) {
    const int bits = std::countr_zero(static_cast<std::uint32_t>(step.raw));
    return static_cast<std::int32_t>(shift_rounding<std::int64_t>(value.raw, bits));
}

// Rounds up, so that a ship with any hull left shows some.
std::int32_t health_steps(Fixed share) { return (share.raw + health_step.raw - 1) / health_step.raw; }

Motion::Numbers quantised(const Contact& contact) {
    const Vec3 v = contact.velocity;
    const Vec3 p = contact.pose.position;
    const Quat q = contact.pose.orientation;
    Motion::Numbers numbers{
        nearest_step(v.x, velocity_step),    nearest_step(v.y, velocity_step),    nearest_step(v.z, velocity_step),
        nearest_step(p.x, position_step),    nearest_step(p.y, position_step),    nearest_step(p.z, position_step),
        nearest_step(q.w, orientation_step), nearest_step(q.x, orientation_step), nearest_step(q.y, orientation_step),
        nearest_step(q.z, orientation_step), health_steps(contact.hull),          health_steps(contact.shield)};
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::clamp(numbers[i], lowest[i], highest[i]);
    return numbers;
}

}  // namespace

std::int32_t Motion::predict(std::size_t index, const Numbers& earlier_of_this_tick) const {
    if (index >= health) return last_[index];
    if (index < position || index >= orientation) return 2 * last_[index] - before_last_[index];
    // A tick's travel in position steps is 16/60 of the speed in its steps, which is 2185/8192.
    return last_[index] + shift_rounding(earlier_of_this_tick[velocity + index - position] * 2185, 13);
}

void Motion::accept(const Numbers& numbers) {
    before_last_ = started_ ? last_ : numbers;
    last_ = numbers;
    started_ = true;
}

void Motion::write(const Contact& contact, std::span<Bytes, motion_planes> planes, RecordWriter& large) {
    const Numbers numbers = quantised(contact);
    const auto half_byte = [&](std::size_t index) {
        const std::int64_t difference = numbers[index] - predict(index, numbers);
        if (zigzag(difference) < escape) return zigzag(difference);
        large.exchange(difference, -largest_difference, largest_difference);
        return escape;
    };
    for (std::size_t plane = 0; plane < motion_planes; ++plane) {
        const std::uint64_t low = half_byte(2 * plane);
        planes[plane].push_back(static_cast<std::uint8_t>(low | half_byte(2 * plane + 1) << 4));
    }
    accept(numbers);
}

void Motion::read(std::span<RecordReader, motion_planes> planes, RecordReader& large) {
    Numbers numbers{};
    const auto take = [&](std::size_t index, std::uint64_t half_byte) {
        std::int64_t difference = unzigzag(half_byte);
        if (half_byte == escape) large.exchange(difference, -largest_difference, largest_difference);
        numbers[index] = predict(index, numbers) + static_cast<std::int32_t>(difference);
        require(lowest[index] <= numbers[index] && numbers[index] <= highest[index], "a pose is out of range");
    };
    for (std::size_t plane = 0; plane < motion_planes; ++plane) {
        const std::uint8_t byte = planes[plane].take(1)[0];
        take(2 * plane, byte & 15U);
        take(2 * plane + 1, byte >> 4U);
    }
    accept(numbers);
}

void Motion::show(Contact& contact) const {
    const auto vector_at = [&](std::size_t first, Fixed step) {
        return Vec3{step * last_[first], step * last_[first + 1], step * last_[first + 2]};
    };
    const auto component = [&](std::size_t i) { return orientation_step * last_[orientation + i]; };
    contact.velocity = vector_at(velocity, velocity_step);
    contact.pose = {vector_at(position, position_step),
                    normalised({component(0), component(1), component(2), component(3)})};
    contact.hull = health_step * last_[health];
    contact.shield = health_step * last_[health + 1];
}

}  // namespace farplane::replay
