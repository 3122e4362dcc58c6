#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "shared/math/integer.hpp"

namespace farplane::sight {

// Finds a radius that holds about the nearest N of many points, without sorting them: count each point's squared
// distance into a bin, and then add up the bins from the nearest.
//
// The bins are spaced like floating-point numbers, with 2^PrecisionBits of them to each doubling of the squared
// distance. The lowest IgnoredBits of a distance are dropped first, which saves bins.
template <int PrecisionBits, int IgnoredBits>
class DistanceHistogram {
public:
    static constexpr std::int32_t unlimited = std::numeric_limits<std::int32_t>::max();

    // The weights add up to less than 65,536.
    void add(std::int32_t squared_distance, std::size_t weight) {
        std::uint16_t& count = bins_[bin_of(squared_distance)];
        count = static_cast<std::uint16_t>(count + weight);
    }

    // For each quota, in ascending order: the first bin's edge that more than so many points are nearer than. It is
    // squared, and `unlimited` where there are not that many.
    template <std::size_t Count>
    [[nodiscard]] std::array<std::int32_t, Count> radii_exceeding(const std::array<int, Count>& quotas) const {
        std::array<std::int32_t, Count> radii{};
        radii.fill(unlimited);
        int held = 0;
        std::size_t next = 0;
        for (std::size_t bin = 0; bin < bin_count && next < Count; ++bin) {
            held += bins_[bin];
            while (next < Count && held > quotas[next]) radii[next++] = start_of(bin + 1);
        }
        return radii;
    }

private:
    static constexpr int distance_bits = std::numeric_limits<std::int32_t>::digits - IgnoredBits;
    static constexpr std::size_t bins_per_doubling = std::size_t{1} << PrecisionBits;
    static constexpr std::size_t bin_count = (distance_bits - PrecisionBits + 1) * bins_per_doubling;

    // The mantissa is a distance's top PrecisionBits + 1 bits, and the exponent is how many bits lie below them.
    static std::size_t bin_of(std::int32_t squared_distance) {
        const std::uint32_t value = static_cast<std::uint32_t>(squared_distance) >> IgnoredBits;
        const auto exponent = static_cast<std::size_t>(std::bit_width(value >> (PrecisionBits + 1)));
        const std::size_t mantissa = value >> exponent;
        return exponent * bins_per_doubling + mantissa;
    }

    static std::int32_t start_of(std::size_t bin) {
        const std::size_t exponent = std::max<std::size_t>(bin / bins_per_doubling, 1) - 1;
        const std::size_t mantissa = bin - exponent * bins_per_doubling;
        return saturate(static_cast<std::int64_t>(mantissa) << (exponent + IgnoredBits));
    }

    std::array<std::uint16_t, bin_count> bins_{};
};

}  // namespace farplane::sight
