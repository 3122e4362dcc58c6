#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shared/replay/record.hpp"
#include "shared/sight/contact.hpp"

// What changes about a contact on every tick, as twelve whole numbers. Each is stored as its difference from a
// prediction, in half a byte, and those bytes lie in six planes so that like is compressed with like.

namespace farplane::replay {

inline constexpr Fixed position_step = 0.125_fx;
inline constexpr Fixed velocity_step = 2_fx;
inline constexpr Unit orientation_step{Unit::one_raw / 1024};
inline constexpr Fixed health_step{Fixed::one_raw / 128};

inline constexpr std::size_t motion_planes = 6;

// One entity's recent motion, which the writer and the reader each keep, so that they predict the same. A new one
// starts from zeros.
class Motion {
public:
    void write(const sight::Contact& contact, std::span<Bytes, motion_planes> planes, RecordWriter& large);
    void read(std::span<RecordReader, motion_planes> planes, RecordReader& large);

    // Sets the pose, the velocity, the hull and the shield.
    void show(sight::Contact& contact) const;

    using Numbers = std::array<std::int32_t, 2 * motion_planes>;

private:
    [[nodiscard]] std::int32_t predict(std::size_t index, const Numbers& earlier_of_this_tick) const;
    void accept(const Numbers& numbers);

    Numbers last_{};
    Numbers before_last_{};
    bool started_ = false;
};

}  // namespace farplane::replay
