#include "shared/math/integer.hpp"

#include <array>
#include <bit>

namespace farplane::inline math {
namespace {

// A value's top 8 bits index a table of first guesses, which have 4 fractional bits.
constexpr int index_bits = 8;
constexpr int guess_fraction_bits = 4;

// Entry i is just above sqrt(i + 1), so that a guess is never too low.
constexpr auto root_guesses = [] {
    std::array<std::uint16_t, 1 << index_bits> table{};
    std::uint16_t root = 0;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const int square = static_cast<int>(i + 1) << (2 * guess_fraction_bits);
        while (root * root <= square) ++root;
        table[i] = root;
    }
    return table;
}();

}  // namespace

std::uint32_t square_root(std::uint64_t value) {
    if (value == 0) return 0;

    // Scale the value to fill 64 bits. An even shift scales its root by half as many.
    const int half_shift = std::countl_zero(value) / 2;
    const std::uint64_t scaled = value << (2 * half_shift);

    constexpr int index_shift = 64 - index_bits;
    constexpr int guess_shift = index_shift / 2 - guess_fraction_bits;
    std::uint64_t root = std::uint64_t{root_guesses[scaled >> index_shift]} << guess_shift;

    // Each step of Newton's method doubles the guess's 7 good bits. Only the largest roots need more than two.
    constexpr int bits_after_two_steps = 28;
    const int root_bits = 32 - half_shift;
    root = (root + scaled / root) / 2;
    root = (root + scaled / root) / 2;
    if (root_bits > bits_after_two_steps) root = (root + scaled / root) / 2;

    // The method comes down from above, and may stop one too high.
    root = std::min<std::uint64_t>(root >> half_shift, std::numeric_limits<std::uint32_t>::max());
    return static_cast<std::uint32_t>(root * root > value ? root - 1 : root);
}

}  // namespace farplane::inline math
