// Packed points, with x and y worked on side by side. Highway compiles a kernel's file once for each SIMD target, so
// the guard toggles.
#if defined(FARPLANE_POINTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_POINTS_INL
#undef FARPLANE_POINTS_INL
#else
#define FARPLANE_POINTS_INL
#endif

#include "client/render/pipeline/shorts-inl.hpp"
#include "client/render/pipeline/subpixel_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

using Points = Shorts;

HWY_INLINE Points points(Ints packed) { return hn::BitCast(shorts, packed); }
HWY_INLINE Points splat_point(Point p) { return points(splat(pack(p))); }

// Each point's x, or its y, twice over.
template <int Half>
HWY_INLINE Points in_both_halves(Points v) {
    constexpr std::int32_t first_point = 0x01000100 + Half * 0x02020202;
    const Ints byte_indices = (iota_from(0) & splat(3)) * splat(0x04040404) + splat(first_point);
    return points(hn::TableLookupBytes(v, byte_indices));
}

// a.x * b.x + a.y * b.y
HWY_INLINE Ints pairwise_dot(Points a, Points b) {
    Ints odd = splat(0);
    const Ints even = hn::ReorderWidenMulAccumulate(ints, a, b, splat(0), odd);
    return hn::RearrangeToOddPlusEven(even, odd);
}

// From a test of each half to one of each point: true where it holds for neither x nor y.
HWY_INLINE Mask in_neither(ShortMask holds) { return hn::BitCast(ints, hn::VecFromMask(shorts, holds)) == splat(0); }

// The values at the corners of a vector of a strip's triangles.
HWY_INLINE std::array<Ints, 3> load_corners(const std::int32_t* values, const std::int32_t* ids) {
    const auto [a, b, c, unused] = load_transposed([=](int lane) { return values + ids[lane]; });
    return {a, b, c};
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
