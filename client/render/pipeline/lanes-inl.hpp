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
HWY_INLINE Ints load(const std::int16_t* from) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::int16_t, decltype(ints)>(), from));
}
HWY_INLINE Ints gather(const std::int32_t* from, Ints indices) { return hn::GatherIndex(ints, from, indices); }
HWY_INLINE void store(Ints v, std::int32_t* to) { hn::StoreU(v, ints, to); }

// Stream compaction: stores the lanes that a mask picks side by side, and drops the rest.
class Compressor {
public:
    HWY_INLINE explicit Compressor(Mask mask) : mask_(mask) {}

    [[nodiscard]] HWY_INLINE int count() const { return static_cast<int>(hn::CountTrue(ints, mask_)); }

    // Writes a whole vector, with anything after the chosen lanes.
    HWY_INLINE void store(Ints v, std::int32_t* to) const {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4
        // Here Compress copies a kilobyte of table to the stack on every call, in Highway 1.0.3 under GCC.
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(ints, mask_, bits.data());
        const Ints order =
            hn::PromoteTo(ints, hn::Load(hn::Rebind<std::uint8_t, decltype(ints)>(), orders[bits[0]].data()));
        hn::StoreU(hn::TableLookupLanes(v, hn::IndicesFromVec(ints, order)), ints, to);
#else
        hn::StoreU(hn::Compress(v, mask_), ints, to);
#endif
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

    Mask mask_;
};

template <int Bits>
HWY_INLINE Ints shift_in_zeros(Ints v) {
    return hn::BitCast(ints, hn::ShiftRight<Bits>(hn::BitCast(words, v)));
}

// The signed 16-bit halves of each lane.
HWY_INLINE Ints low_half(Ints v) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(v)); }
HWY_INLINE Ints high_half(Ints v) { return hn::ShiftRight<16>(v); }

// From the scale of a product of two 2.14 numbers back to that of one.
HWY_INLINE Ints rescale(Ints v) { return hn::ShiftRight<lane_bits>(v); }

struct Vectors {
    Ints x;
    Ints y;
    Ints z;
};

HWY_INLINE Vectors splat(LaneVec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Ints dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
