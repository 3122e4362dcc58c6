// Arithmetic in 16-bit lanes, of which a vector has twice as many. Highway compiles a kernel's file once for each SIMD
// target, so the guard toggles.
#if defined(FARPLANE_SHORTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_SHORTS_INL
#undef FARPLANE_SHORTS_INL
#else
#define FARPLANE_SHORTS_INL
#endif

#include "client/render/pipeline/lanes-inl.hpp"
#include "client/render/pipeline/packed_mesh.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

inline constexpr hn::Repartition<std::int16_t, decltype(ints)> shorts;
inline constexpr int short_lanes = 2 * lanes;
using Shorts = hn::Vec<decltype(shorts)>;
using ShortMask = hn::Mask<decltype(shorts)>;

HWY_INLINE Shorts splat_short(std::int32_t value) { return hn::Set(shorts, static_cast<std::int16_t>(value)); }
HWY_INLINE Shorts load(const std::int16_t* from) { return hn::LoadU(shorts, from); }
HWY_INLINE void store(Shorts v, std::int16_t* to) { hn::StoreU(v, shorts, to); }

// The first half of the lanes, and the second.
HWY_INLINE std::array<Ints, 2> widened(Shorts v) {
    constexpr hn::Half<decltype(shorts)> half;
    return {hn::PromoteTo(ints, hn::LowerHalf(half, v)), hn::PromoteTo(ints, hn::UpperHalf(half, v))};
}

// The reverse. It saturates.
HWY_INLINE Shorts narrowed(Ints first, Ints second) {
    constexpr hn::Half<decltype(shorts)> half;
    return hn::Combine(shorts, hn::DemoteTo(half, second), hn::DemoteTo(half, first));
}

// A number times a 1.15 fraction, rounded.
HWY_INLINE Shorts times(Shorts value, Shorts fraction) { return hn::MulFixedPoint15(value, fraction); }

struct Vectors {
    Shorts x;
    Shorts y;
    Shorts z;
};

HWY_INLINE Vectors splat_short(LaneVec3 v) { return {splat_short(v.x), splat_short(v.y), splat_short(v.z)}; }
HWY_INLINE Vectors times(const Vectors& v, Shorts fraction) {
    return {times(v.x, fraction), times(v.y, fraction), times(v.z, fraction)};
}
HWY_INLINE Vectors difference(const Vectors& a, const Vectors& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

// One of the two holds 1.15 fractions, and the result has the scale of the other. It saturates.
HWY_INLINE Shorts dot(const Vectors& a, const Vectors& b) {
    return hn::SaturatedAdd(hn::SaturatedAdd(times(a.x, b.x), times(a.y, b.y)), times(a.z, b.z));
}

// Loads a vector of each component. It holds the pointers itself, as the compiler must assume that any vector store
// changes a std::vector.
class VectorReader {
public:
    explicit VectorReader(const VectorColumns<std::int16_t>& columns)
        : x_(columns.x.data()), y_(columns.y.data()), z_(columns.z.data()) {}

    [[nodiscard]] HWY_INLINE Vectors at(int i) const { return {load(x_ + i), load(y_ + i), load(z_ + i)}; }

private:
    const std::int16_t* x_;
    const std::int16_t* y_;
    const std::int16_t* z_;
};

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
