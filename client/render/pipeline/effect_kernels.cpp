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

// The shader of a glow, for fill_span.
class DiscShader {
public:
    HWY_INLINE DiscShader(const Disc& disc, const Band& band)
        : disc_(disc),
          across_({static_cast<std::uint32_t>(disc.offset.x - std::int64_t{disc.step.x} * disc.box.x),
                   static_cast<std::uint32_t>(disc.step.x)}),
          rounding_(band.dither) {}

    // 1 - y^2, where y runs from -1 to 1 down the disc.
    [[nodiscard]] HWY_INLINE std::int32_t one_less_y_squared(int y) const {
        const std::int32_t down = (disc_.offset.y + disc_.step.y * (y - disc_.box.y)) >> to_lane_bits;
        return lane_one - ((down * down) >> lane_bits);
    }

    HWY_INLINE void move_to(int x, int y) {
        across_.move_to(x, 0);
        one_less_y_squared_ = splat(one_less_y_squared(y));
        dither_ = load(rounding_.from(x, y));
    }
    HWY_INLINE void move_right() { across_.move_right(); }

    [[nodiscard]] HWY_INLINE Ints shade() const {
        const Ints across = hn::ShiftRight<to_lane_bits>(across_.value());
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
    GradientStepper across_;
    Rounding rounding_;
    Ints one_less_y_squared_ = splat(0);
    Ints dither_ = splat(0);
};

void draw_disc(const Disc& disc, const BlendTables& blends, const Band& band) {
    const BlendInFront write{blends.table(Blend::add)};
    DiscShader shader(disc, band);
    const int top = std::max(disc.box.y, band.top);
    const int bottom = std::min(disc.box.bottom(), band.bottom);
    if (disc.box.width > lanes) {
        for (int y = top; y < bottom; ++y) fill_span(band.row(y), y, disc.box.x, disc.box.right(), shader, write);
        return;
    }

    // A far ship's is so small that one unaligned vector covers each row.
    const Ints in_box = first_lanes(disc.box.width);
    for (int y = top; y < bottom; ++y) {
        shader.move_to(disc.box.x, y);
        write(band.row(y) + disc.box.x, shader.shade() & in_box);
    }
}

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band) {
    for (const Effect* effect : effects) {
        if (const auto* blended = std::get_if<BlendedTriangle>(effect)) {
            fill<GradedShader<false>>(blended->triangle, band, BlendInFront{blends.table(blended->blend)});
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

void draw_effects(std::span<const Effect* const> effects, const BlendTables& blends, const Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_effects)(effects, blends, band);
}

}  // namespace farplane::render
#endif
