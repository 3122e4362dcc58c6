#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>

namespace farplane::net {

// Which of the latest numbers of an unordered stream, counted from 0, have arrived.
class ReplayWindow {
public:
    static constexpr std::uint64_t size = 256;

    // False for one that has arrived, or is too old to tell.
    [[nodiscard]] bool is_new(std::uint64_t number) const {
        return number >= next_ || (next_ - number <= size && !seen_[next_ - 1 - number]);
    }

    // The number must be new.
    void add(std::uint64_t number) {
        if (number >= next_) {
            seen_ <<= std::min(number + 1 - next_, size);
            next_ = number + 1;
        }
        seen_.set(next_ - 1 - number);
    }

    // The number nearest to the newest that has these low bits.
    [[nodiscard]] std::uint64_t widen(std::uint16_t low_bits) const {
        const std::int64_t near = static_cast<std::int64_t>(next_) + static_cast<std::int16_t>(low_bits - next_);
        return near < 0 ? low_bits : static_cast<std::uint64_t>(near);
    }

    // One more than the highest that has arrived.
    [[nodiscard]] std::uint64_t end() const { return next_; }

    [[nodiscard]] double missing_share() const {
        return next_ == 0 ? 0 : 1 - static_cast<double>(seen_.count()) / static_cast<double>(std::min(next_, size));
    }

private:
    std::uint64_t next_ = 0;
    std::bitset<size> seen_;  // Bit 0 is next_ - 1.
};

}  // namespace farplane::net
