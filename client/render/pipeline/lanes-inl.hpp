// What every kernel shares. Highway compiles a kernel's file once for each SIMD target, so the guard toggles.
#if defined(FARPLANE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_LANES_INL
#undef FARPLANE_LANES_INL
#else
#define FARPLANE_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "client/render/pipeline/wide_math.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
inline constexpr hn::RebindToUnsigned<decltype(ints)> words;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(ints));
using Ints = hn::Vec<decltype(ints)>;
using Words = hn::Vec<decltype(words)>;
using Mask = hn::Mask<decltype(ints)>;

// The same value in every lane.
HWY_INLINE Ints splat(std::int32_t value) { return hn::Set(ints, value); }

// first, first + 1, first + 2 and so on.
HWY_INLINE Ints iota_from(std::int32_t first) {
    alignas(64) static constexpr std::int32_t numbers[max_lanes]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return hn::Load(ints, numbers) + splat(first);
}

HWY_INLINE Ints load(const std::int32_t* from) { return hn::LoadU(ints, from); }
HWY_INLINE Ints load(const std::uint16_t* from) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint16_t, decltype(ints)>(), from));
}
HWY_INLINE void store(Ints v, std::int32_t* to) { hn::StoreU(v, ints, to); }

// A bit for each lane.
HWY_INLINE unsigned bits_of(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(ints, mask, bytes.data());
    return bytes[0] | unsigned{bytes[1]} << 8;
}

// Stream compaction: stores the lanes that a mask picks side by side, and drops the rest.
class Compressor {
public:
    // A bit for each lane.
    HWY_INLINE explicit Compressor(unsigned chosen) : chosen_(chosen) {}
    HWY_INLINE explicit Compressor(Mask mask) : chosen_(bits_of(mask)) {}

    [[nodiscard]] HWY_INLINE int count() const { return static_cast<int>(hwy::PopCount(chosen_)); }

    // The numbers of the chosen lanes, followed by those of any lanes.
    [[nodiscard]] HWY_INLINE Ints chosen_lanes() const {
#if HWY_TARGET <= HWY_AVX3
        const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(chosen_),
                                               static_cast<std::uint8_t>(chosen_ >> 8)};
        return hn::Compress(iota_from(0), hn::LoadMaskBits(ints, bits.data()));
#else
        // Here Compress copies a kilobyte of table to the stack on every call, in Highway 1.0.3 under GCC.
        return hn::PromoteTo(ints, hn::Load(hn::Rebind<std::uint8_t, decltype(ints)>(), orders[chosen_].data()));
#endif
    }

    // Writes a whole vector, with anything after the chosen lanes.
    HWY_INLINE Ints load(const std::uint16_t* from) {
        return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint16_t, decltype(ints)>(), from));
    }
    HWY_INLINE void store(Ints v, std::int32_t* to) const {
        hn::StoreU(hn::TableLookupLanes(v, hn::IndicesFromVec(ints, chosen_lanes())), ints, to);
    }

private:
    // The positions of the set bits of each byte.
    alignas(64) static constexpr auto orders = [] {
        std::array<std::array<std::uint8_t, 8>, 256> table{};
        for (std::size_t bits = 0; bits < table.size(); ++bits) {
            std::size_t count = 0;
            for (std::uint8_t lane = 0; lane < 8; ++lane) {
                if (((bits >> lane) & 1) != 0) table[bits][count++] = lane;
            }
        }
        return table;
    }();

    unsigned chosen_;
};

template <int Bits>
HWY_INLINE Ints shift_in_zeros(Ints v) {
    return hn::BitCast(ints, hn::ShiftRight<Bits>(hn::BitCast(words, v)));
}

// As IfThenElse, for which GCC 12 tests the mask a second time under AVX2.
HWY_INLINE Ints select(Mask mask, Ints yes, Ints no) {
#if HWY_TARGET == HWY_AVX2
    return hn::IfNegativeThenElse(hn::VecFromMask(ints, mask), yes, no);
#else
    return hn::IfThenElse(mask, yes, no);
#endif
}

HWY_INLINE void swap_where(Mask mask, Ints& a, Ints& b) {
    const Ints difference = hn::IfThenElseZero(mask, a ^ b);
    a ^= difference;
    b ^= difference;
}

// The signed 16-bit halves of each lane.
HWY_INLINE Ints low_half(Ints v) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(v)); }
HWY_INLINE Ints high_half(Ints v) { return hn::ShiftRight<16>(v); }

// The reverse: see pack().
HWY_INLINE Ints from_halves(Ints low, Ints high) { return hn::OrAnd(hn::ShiftLeft<16>(high), low, splat(0xFFFF)); }

// With x in the high half, the order of packed points is from left to right.
HWY_INLINE Ints swap_halves(Ints v) { return hn::ShiftLeft<16>(v) | shift_in_zeros<16>(v); }

// From the scale of a product of two 2.14 numbers back to that of one.
HWY_INLINE Ints rescale(Ints v) { return hn::ShiftRight<lane_bits>(v); }

// Row `first` in the lowest four lanes, row `first + 4` in the next four, and so on.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> load_every_fourth_row(Tag tag, const auto& row, int first) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, row(first));
    } else {
        constexpr hn::Half<Tag> half;
        constexpr int upper = static_cast<int>(hn::MaxLanes(half));
        return hn::Combine(tag, load_every_fourth_row(half, row, first + upper),
                           load_every_fourth_row(half, row, first));
    }
}

// `row(lane)` points at four numbers for each lane. Gives a vector of the first numbers, one of the second, and so on.
// This takes less time than a single gather instruction.
HWY_INLINE std::array<Ints, 4> load_transposed(const auto& row) {
    constexpr hn::Repartition<std::int64_t, decltype(ints)> pairs;
    const Ints a = load_every_fourth_row(ints, row, 0);
    const Ints b = load_every_fourth_row(ints, row, 1);
    const Ints c = load_every_fourth_row(ints, row, 2);
    const Ints d = load_every_fourth_row(ints, row, 3);
    const auto ab_front = hn::BitCast(pairs, hn::InterleaveLower(ints, a, b));
    const auto cd_front = hn::BitCast(pairs, hn::InterleaveLower(ints, c, d));
    const auto ab_back = hn::BitCast(pairs, hn::InterleaveUpper(ints, a, b));
    const auto cd_back = hn::BitCast(pairs, hn::InterleaveUpper(ints, c, d));
    return {hn::BitCast(ints, hn::InterleaveLower(pairs, ab_front, cd_front)),
            hn::BitCast(ints, hn::InterleaveUpper(pairs, ab_front, cd_front)),
            hn::BitCast(ints, hn::InterleaveLower(pairs, ab_back, cd_back)),
            hn::BitCast(ints, hn::InterleaveUpper(pairs, ab_back, cd_back))};
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
