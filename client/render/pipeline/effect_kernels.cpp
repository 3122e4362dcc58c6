#include "client/render/pipeline/raster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/effect_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/fill-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Changes the colour of each pixel that is no nearer, and leaves its depth.
struct BlendInFront {
    const PaletteIndex* table;

    HWY_INLINE void operator()(PixelWord* to, Ints word) const {
        const Ints colours = splat_word(colour_mask);
        const Ints under = load_words(to);

        // An equal depth passes, but a word of zero is no pixel and never does.
        const Ints depth = shift_in_zeros<8>(word);
        const Ints depth_to_beat = hn::Max(shift_in_zeros<8>(under) - splat(1), splat(0));
        const Mask in_front = depth > depth_to_beat;
        if (hn::AllFalse(ints, in_front)) return;
        const Ints entry = hn::OrAnd(hn::ShiftLeft<8>(word & colours), under, colours);
        const Ints blended = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(table), entry);
        const Ints recoloured = hn::OrAnd(hn::AndNot(colours, under), blended, colours);
        store_words(hn::IfThenElse(in_front, recoloured, under), to);
    }
};

// The shader of a glow, which is filled row by row.
class DiscShader {
public:
    HWY_INLINE DiscShader(const Disc& disc, const Band& band) : disc_(disc), rounding_(band.dither) {}

    // 1 - y^2, where y runs from -1 to 1 down the disc.
    [[nodiscard]] HWY_INLINE std::int32_t one_less_y_squared(int y) const {
        const std::int32_t down = (disc_.offset.y + disc_.step.y * (y - disc_.box.y)) >> to_lane_bits;
        return lane_one - ((down * down) >> lane_bits);
    }

    HWY_INLINE void move_to(int x, int y) {
        across_ = splat(disc_.offset.x) + iota_from(x - disc_.box.x) * splat(disc_.step.x);
        one_less_y_squared_ = splat(one_less_y_squared(y));
        dither_ = load(rounding_.from(x, y));
    }
    HWY_INLINE void move_right() { across_ += splat(disc_.step.x * lanes); }

    [[nodiscard]] HWY_INLINE Ints shade() const {
        const Ints across = hn::ShiftRight<to_lane_bits>(across_);
        const Ints light =
            profile(hn::Max(one_less_y_squared_ - rescale(across * across), splat(0))) * splat(disc_.peak_level);
        const Ints colour = hn::ShiftRight<lane_bits + level_bits - colour_bits>(light) + dither_;
        const Ints shade = hn::Min(hn::ShiftRight<colour_bits>(colour), splat(brightest_shade));
        return hn::IfThenElseZero(shade > splat(0),
                                  shade | splat_word((disc_.depth & ~colour_mask) | palette_index(disc_.ramp, 0)));
    }

private:
    static constexpr int to_lane_bits = Disc::radius_bits - lane_bits;

    // From 1 - r^2 to a brightness that peaks at 1: at the centre, or for a ring at nine tenths of the radius.
    [[nodiscard]] HWY_INLINE Ints profile(Ints inward) const {
        if (disc_.shape == Glow::Shape::soft) return rescale(inward * inward);
        const Ints r2 = splat(lane_one) - inward;
        const Ints r4 = rescale(r2 * r2);
        const Ints r8 = rescale(r4 * r4);
        return hn::ShiftRight<lane_bits - 2>(r8 * (splat(lane_one) - r8));
    }

    Disc disc_;
    Rounding rounding_;
    Ints across_ = splat(0);
    Ints one_less_y_squared_ = splat(0);
    Ints dither_ = splat(0);
};

// All ones in the first `count` lanes.
HWY_INLINE Ints first_lanes(int count) { return hn::VecFromMask(ints, iota_from(0) < splat(count)); }

void draw_disc(const Disc& disc, const BlendTables& blends, const Band& band) {
    const BlendInFront write{blends.table(Blend::add)};
    DiscShader shader(disc, band);
    const int top = std::max(disc.box.y, band.top);
    const int bottom = std::min(disc.box.bottom(), band.bottom);
    for (int y = top; y < bottom; ++y) {
        shader.move_to(disc.box.x, y);
        PixelWord* to = band.row(y) + disc.box.x;
        for (int left = disc.box.width; left > 0; left -= lanes, to += lanes) {
            write(to, shader.shade() & first_lanes(left));
            shader.move_right();
        }
    }
}

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band,
                  RasterScratch& scratch) {
    scratch.facets.clear();
    for (const Effect* effect : effects) {
        if (const auto* blended = std::get_if<BlendedFacet>(effect)) scratch.facets.push_back(&blended->facet);
    }
    const SetupList setups(band, scratch);
    SliceList slices;
    std::size_t next = 0;
    for (const Effect* effect : effects) {
        if (const auto* blended = std::get_if<BlendedFacet>(effect)) {
            const BlendInFront write{blends.table(blended->blend)};
            for_each_slice(setups[next++], band, slices,
                           [&](const Slice& slice) HWY_ATTR { fill_slice<GradedShader<false>>(slice, band, write); });
        } else {
            draw_disc(std::get<Disc>(*effect), blends, band);
        }
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(draw_effects);

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band,
                  RasterScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(draw_effects)(effects, blends, band, scratch);
}

}  // namespace farplane::render
#endif
