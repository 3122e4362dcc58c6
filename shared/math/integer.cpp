#include "shared/math/integer.hpp"

#include <array>
#include <bit>

namespace farplane {
namespace {

// Entry i is just above 16 * sqrt(i + 1): a first guess that is never too low.
constexpr auto root_guesses = [] {
    std::array<std::uint16_t, 256> table{};
    std::uint16_t root = 0;
    for (int i = 0; auto& entry : table) {
        ++i;
        while (root * root <= i * 256) ++root;
        entry = root;
    }
    return table;
}();

}  // namespace

std::uint32_t square_root(std::uint64_t value) {
    if (value == 0) return 0;
    // Newton's method on the value scaled to fill 64 bits doubles the guess's 7 good bits with each step.
    const int half_shift = std::countl_zero(value) / 2;
    const std::uint64_t scaled = value << (2 * half_shift);
    std::uint64_t root = std::uint64_t{root_guesses[scaled >> 56]} << 24;
    root = (root + scaled / root) / 2;
    root = (root + scaled / root) / 2;
    if (half_shift < 4) root = (root + scaled / root) / 2;
    root = std::min<std::uint64_t>(root >> half_shift, std::numeric_limits<std::uint32_t>::max());
    return static_cast<std::uint32_t>(root * root > value ? root - 1 : root);
}

}  // namespace farplane
