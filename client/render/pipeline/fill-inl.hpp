// The two ways to find a triangle's pixels: edge functions for a narrow one, and spans for a wide one. Highway compiles
// a kernel's file once for each SIMD target, so the guard toggles.
#if defined(FARPLANE_FILL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_FILL_INL
#undef FARPLANE_FILL_INL
#else
#define FARPLANE_FILL_INL
#endif

#include "client/render/pipeline/lanes-inl.hpp"
#include "client/render/pipeline/raster.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

HWY_INLINE Ints splat_word(PixelWord word) { return splat(static_cast<std::int32_t>(word)); }
HWY_INLINE Ints load_words(const PixelWord* from) { return hn::BitCast(ints, hn::LoadU(words, from)); }
HWY_INLINE void store_words(Ints v, PixelWord* to) { hn::StoreU(hn::BitCast(words, v), words, to); }

// What is added to a colour before its fraction is dropped: the ordered dither, or a half to round it.
class Rounding {
public:
    explicit Rounding(bool dither) : table_(dither ? dithered : halves) {}

    [[nodiscard]] HWY_INLINE const std::int32_t* from(int x, int y) const {
        return &table_[static_cast<std::size_t>(y & 3)][static_cast<std::size_t>(x & 3)];
    }

    // (threshold + 1/2) / 16 of a shade.
    [[nodiscard]] static constexpr std::int32_t of_threshold(int threshold) {
        return (2 * threshold + 1) * ((1 << colour_bits) / 32);
    }

private:
    using Table = std::array<std::array<std::int32_t, 2 * max_lanes>, 4>;

    static constexpr Table make(bool dither) {
        Table table{};
        for (int y = 0; auto& row : table) {
            for (int x = 0; auto& entry : row)
                entry = dither ? of_threshold(dither_threshold(x++, y)) : 1 << (colour_bits - 1);
            ++y;
        }
        return table;
    }
    static const Table dithered;
    static const Table halves;

    const Table& table_;
};

alignas(64) inline constexpr Rounding::Table Rounding::dithered = make(true);
alignas(64) inline constexpr Rounding::Table Rounding::halves = make(false);

// A Gradient's values at a vector of pixels side by side, which steps across and down the frame by adding.
class GradientStepper {
public:
    HWY_INLINE explicit GradientStepper(const Gradient& gradient)
        : gradient_(gradient),
          across_lanes_(iota_from(0) * splat_word(gradient.per_column)),
          rightward_(splat_word(gradient.per_column * lanes)),
          downward_(splat_word(gradient.per_row)),
          value_(across_lanes_) {}

    HWY_INLINE void move_to(int x, int y) { value_ = across_lanes_ + splat_word(gradient_.at(x, y)); }
    HWY_INLINE void move_right() { value_ += rightward_; }
    HWY_INLINE void move_down() { value_ += downward_; }
    [[nodiscard]] HWY_INLINE Ints value() const { return value_; }

private:
    Gradient gradient_;
    Ints across_lanes_;
    Ints rightward_;
    Ints downward_;
    Ints value_;
};

// A shader gives the pixel words of a triangle at the place that it was moved to: zero where it draws nothing.

// Opaque, and of one palette index.
class PlainShader {
public:
    HWY_INLINE PlainShader(const Triangle& triangle, const Band& /*band*/)
        : depth_(triangle.depth), colour_(splat_word(triangle.colour.origin >> colour_bits)) {}

    HWY_INLINE void move_to(int x, int y) { depth_.move_to(x, y); }
    HWY_INLINE void move_right() { depth_.move_right(); }
    HWY_INLINE void move_down() { depth_.move_down(); }
    [[nodiscard]] HWY_INLINE Ints shade() const { return hn::OrAnd(colour_, depth_.value(), splat_word(~colour_mask)); }

private:
    GradientStepper depth_;
    Ints colour_;
};

// With an interpolated shade. If stippled, it leaves out pixels in the pattern of the dither, to look translucent.
template <bool stippled>
class GradedShader {
public:
    HWY_INLINE GradedShader(const Triangle& triangle, const Band& band)
        : depth_(triangle.depth), colour_(triangle.colour), rounding_(band.dither), opacity_(triangle.opacity) {}

    HWY_INLINE void move_to(int x, int y) {
        depth_.move_to(x, y);
        colour_.move_to(x, y);
        pixel_ = {x, y};
    }
    HWY_INLINE void move_right() {
        depth_.move_right();
        colour_.move_right();
    }
    HWY_INLINE void move_down() {
        depth_.move_down();
        colour_.move_down();
        ++pixel_.y;
    }
    [[nodiscard]] HWY_INLINE Ints shade() const {
        const Ints colour = hn::ShiftRight<colour_bits>(colour_.value() + load(rounding_.from(pixel_.x, pixel_.y)));
        const Ints word = hn::OrAnd(colour, depth_.value(), splat_word(~colour_mask));
        if (!stippled) return word;
        const Ints thresholds = load(Rounding(true).from(pixel_.x, pixel_.y));
        return hn::IfThenElseZero(thresholds < splat(Rounding::of_threshold(opacity_)), word);
    }

private:
    GradientStepper depth_;
    GradientStepper colour_;
    Rounding rounding_;
    int opacity_;
    Point pixel_;  // Only its place in the dither matters, which a move to the right keeps.
};

// `write(to, words)` puts a vector of pixel words in the band, and leaves alone the pixels whose word is zero.

// IntArray after column of vectors, testing every pixel of the box against the three edges.
template <typename Shader>
HWY_INLINE void fill_by_edges(const Triangle& triangle, const Band& band, const auto& write) {
    Shader shader(triangle, band);
    const int top = std::max<int>(triangle.top, band.top);
    const int rows = std::min<int>(triangle.bottom, band.bottom) - top;
    const int stride = band.stride;
    const int right = triangle.right;
    const auto [a, b, c] = triangle.corners;
    const Edge ab(a, b, {triangle.left, top}, band.subpixel_bits);
    const Edge bc(b, c, {triangle.left, top}, band.subpixel_bits);
    const Edge ca(c, a, {triangle.left, top}, band.subpixel_bits);
    PixelWord* const first_row = band.row(top);
    Ints columns = iota_from(0);
    for (int x = triangle.left; x < right; x += lanes, columns += splat(lanes)) {
        Ints e0 = splat(ab.value) + columns * splat(ab.per_column);
        Ints e1 = splat(bc.value) + columns * splat(bc.per_column);
        Ints e2 = splat(ca.value) + columns * splat(ca.per_column);
        shader.move_to(x, top);
        PixelWord* to = first_row + x;
        for (int left = rows; left > 0; --left, to += stride) {
            const Ints outside = hn::BroadcastSignBit(hn::Or3(e0, e1, e2));
            write(to, hn::AndNot(outside, shader.shade()));
            e0 += splat(ab.per_row);
            e1 += splat(bc.per_row);
            e2 += splat(ca.per_row);
            shader.move_down();
        }
    }
}

// All ones in the first `count` lanes, which may be from none to all.
HWY_INLINE Ints first_lanes(int count) {
    alignas(64) static constexpr auto ones_then_zeros = [] {
        std::array<std::int32_t, 2 * lanes> table{};
        std::fill_n(table.begin(), lanes, -1);
        return table;
    }();
    return load(ones_then_zeros.data() + lanes - count);
}

// In aligned vectors, of which only the first and the last need a mask.
HWY_INLINE void fill_span(PixelWord* row, int y, int left, int right, auto& shader, const auto& write) {
    const auto vector_of = [](int x) { return x & -lanes; };
    const auto lane_of = [](int x) { return x & (lanes - 1); };
    PixelWord* to = row + vector_of(left);
    PixelWord* const last = row + vector_of(right - 1);
    shader.move_to(vector_of(left), y);
    Ints shaded = hn::AndNot(first_lanes(lane_of(left)), shader.shade());
    for (; to != last; to += lanes) {
        write(to, shaded);
        shader.move_right();
        shaded = shader.shade();
    }
    write(last, shaded & first_lanes(lane_of(right - 1) + 1));
}

// Row after row, between the long edge and each of the two short ones in turn.
template <typename Shader>
HWY_NOINLINE void fill_by_spans(const Triangle& triangle, const Band& band, const auto write) {
    Shader shader(triangle, band);
    auto [high, middle, low] = triangle.corners;
    if (middle.y < high.y) std::swap(high, middle);
    if (low.y < middle.y) std::swap(middle, low);
    if (middle.y < high.y) std::swap(high, middle);
    const bool bulges_right = doubled_area(high, middle, low) > 0;
    const int bits = band.subpixel_bits;
    const int width = band.width;
    const int stride = band.stride;
    const int bottom = std::min<int>(triangle.bottom, band.bottom);

    int y = std::max<int>(triangle.top, band.top);
    for (const auto& [from, to] : {std::pair(high, middle), std::pair(middle, low)}) {
        const int end = std::min(bottom, (to.y + (1 << bits) - 1) >> bits);
        if (y >= end) continue;
        EdgeWalk left_edge(high, low, y, bits);
        EdgeWalk right_edge(from, to, y, bits);
        if (!bulges_right) std::swap(left_edge, right_edge);
        for (PixelWord* row = band.row(y); y < end; ++y, row += stride) {
            const int left = std::max(left_edge.next(), 0);
            const int right = std::min(right_edge.next(), width);
            if (left < right) fill_span(row, y, left, right, shader, write);
        }
    }
}

template <typename Shader>
HWY_INLINE void fill(const Triangle& triangle, const Band& band, const auto& write) {
    if (triangle.narrow) return fill_by_edges<Shader>(triangle, band, write);
    fill_by_spans<Shader>(triangle, band, write);
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
