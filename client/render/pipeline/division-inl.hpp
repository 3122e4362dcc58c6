// Long multiplication and division in 32-bit lanes, neither of which SIMD has an instruction for. Highway compiles a
// kernel's file once for each SIMD target, so the guard toggles.
#if defined(FARPLANE_DIVISION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_DIVISION_INL
#undef FARPLANE_DIVISION_INL
#else
#define FARPLANE_DIVISION_INL
#endif

#include <utility>

#include "client/render/pipeline/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

// The 64-bit product of each pair of lanes, or a sum of such products.
class Products {
public:
    HWY_INLINE Products(Ints a, Ints b) : even_(hn::MulEven(a, b)), odd_(hn::MulEven(odd_lanes(a), odd_lanes(b))) {}

    [[nodiscard]] HWY_INLINE Products plus(const Products& other) const {
        return {even_ + other.even_, odd_ + other.odd_};
    }
    [[nodiscard]] HWY_INLINE Products minus(const Products& other) const {
        return {even_ - other.even_, odd_ - other.odd_};
    }

    // The upper 32 bits.
    [[nodiscard]] HWY_INLINE Ints high() const {
        return hn::OddEven(hn::BitCast(ints, odd_), odd_lanes(hn::BitCast(ints, even_)));
    }

    // The lower 32 bits.
    [[nodiscard]] HWY_INLINE Ints low() const {
        return hn::OddEven(hn::BitCast(ints, hn::ShiftLeft<32>(odd_)), hn::BitCast(ints, even_));
    }

    // Each lane over 2 to the power of its own count, from 0 to 63, rounded down.
    [[nodiscard]] HWY_INLINE Products shifted_down(Ints bits) const {
        const Longs even_bits = hn::BitCast(longs, hn::OddEven(splat(0), bits));
        return {even_ >> even_bits, odd_ >> hn::BitCast(longs, odd_lanes(bits))};
    }

private:
    static constexpr hn::Repartition<std::int64_t, decltype(ints)> longs{};
    using Longs = hn::Vec<decltype(longs)>;

    HWY_INLINE Products(Longs even, Longs odd) : even_(even), odd_(odd) {}

    // Moves each odd lane to the even one below it, and leaves zero.
    static HWY_INLINE Ints odd_lanes(Ints v) {
        constexpr hn::RebindToUnsigned<decltype(longs)> bits;
        return hn::BitCast(ints, hn::ShiftRight<32>(hn::BitCast(bits, v)));
    }

    Longs even_;
    Longs odd_;
};

// Rounded down. The exponents are from -31 to 31.
HWY_INLINE Ints times_power_of_two(Ints v, Ints exponent) {
    const Ints up = hn::Max(exponent, splat(0));
    return (v << up) >> (up - exponent);
}

// Of numbers that are not zero. Each half of each byte looks up its own count, and the first with a bit set wins.
HWY_INLINE Ints leading_zeros(Ints v) {
    constexpr hn::Repartition<std::uint8_t, decltype(ints)> bytes;
    alignas(16) static constexpr std::uint8_t in_upper_half[]{32, 3, 2, 2, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0};
    alignas(16) static constexpr std::uint8_t in_lower_half[]{32, 7, 6, 6, 5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4};
    const auto as_bytes = [&](Ints of) HWY_ATTR { return hn::BitCast(bytes, of); };
    const auto look_up = [&](const std::uint8_t* table, Ints halves) HWY_ATTR {
        return hn::TableLookupBytes(hn::LoadDup128(bytes, table), as_bytes(halves & splat(0x0F0F0F0F)));
    };
    const auto in_byte = hn::Min(look_up(in_upper_half, shift_in_zeros<4>(v)), look_up(in_lower_half, v));
    const Ints by_byte = hn::BitCast(ints, in_byte) + splat(0x00081018);
    const auto least = [&](Ints a, Ints b) HWY_ATTR { return hn::BitCast(ints, hn::Min(as_bytes(a), as_bytes(b))); };
    const Ints by_pair = least(by_byte, shift_in_zeros<16>(by_byte));
    return least(by_pair, shift_in_zeros<8>(by_pair));
}

// One over a divisor in each lane, good to 26 bits.
struct Reciprocals {
    // A quotient has this many fractional bits, less `leading_zeros`.
    static constexpr int quotient_bits = 29;

    [[nodiscard]] HWY_INLINE Ints of(Ints numerator) const { return Products(numerator, mantissa).high(); }

    Ints leading_zeros;  // The divisor's.
    Ints mantissa;
};

// The divisors are unsigned, and not zero. Each step waits for the one before, so several vectors take the steps
// together, which keeps the processor busy.
template <std::size_t count>
HWY_INLINE std::array<Reciprocals, count> reciprocals_of(const std::array<Ints, count>& divisors) {
    std::array<Reciprocals, count> results;
    std::array<Ints, count> normalised;
    std::array<Ints, count> coarse;
    std::array<Ints, count> guesses;
    const auto for_each = [](const auto& step) HWY_ATTR {
        [&]<std::size_t... i>(std::index_sequence<i...>)
            HWY_ATTR { (step(i), ...); }(std::make_index_sequence<count>());
    };
    for_each([&](std::size_t i) HWY_ATTR {
        results[i].leading_zeros = leading_zeros(divisors[i]);
        normalised[i] = divisors[i] << results[i].leading_zeros;
    });

    // The divisor d is now from 1/2 to 1, and the line 48/17 - 32/17 d is within 1/17 of its reciprocal. Each of three
    // steps of Newton's method squares the error. The guesses are 2.14.
    for_each([&](std::size_t i) HWY_ATTR {
        coarse[i] = shift_in_zeros<16>(normalised[i]);
        guesses[i] = splat(48 * lane_one / 17) - hn::ShiftRight<16>(coarse[i] * splat(32 * lane_one / 17));
    });
    const auto refine = [&](std::size_t i) HWY_ATTR {
        guesses[i] += hn::ShiftRight<16>(rescale(splat(lane_one << 16) - coarse[i] * guesses[i]) * guesses[i]);
    };
    for_each(refine);
    for_each(refine);
    for_each([&](std::size_t i) HWY_ATTR {
        // This product is so near 2^43 that its lower 32 bits hold all of the difference.
        const Ints shortfall = splat(0) - shift_in_zeros<3>(normalised[i]) * guesses[i];
        results[i].mantissa = hn::ShiftLeft<15>(guesses[i]) + rescale(rescale(shortfall) * guesses[i]);
    });
    return results;
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
