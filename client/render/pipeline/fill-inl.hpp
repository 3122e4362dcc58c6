// Filling a facet, and the shaders that colour it. Highway compiles a kernel's file once for each SIMD target, so
// the guard toggles.
#if defined(FARPLANE_FILL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_FILL_INL
#undef FARPLANE_FILL_INL
#else
#define FARPLANE_FILL_INL
#endif

#include <utility>

#include "client/render/pipeline/outline-inl.hpp"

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

// Columns and rows are counted from the grid's origin.

// A slice is filled this many rows at a time, and so may run past its last.
inline constexpr int rows_per_step = 4;
static_assert(rows_per_step - 1 <= spare_rows);

// A gradient's values in one row of a slice after another.
class GradientStepper {
public:
    HWY_INLINE GradientStepper(Setup facet, const Gradients& gradients, Ints columns, int row)
        : per_row_(facet.splat(gradients.per_row)),
          value_(facet.splat(gradients.origin) + facet.splat(gradients.per_column) * columns + per_row_ * splat(row)) {}

    [[nodiscard]] HWY_INLINE Ints next_row() {
        const Ints value = value_;
        value_ += per_row_;
        return value;
    }

private:
    Ints per_row_;
    Ints value_;
};

// A shader gives the pixel words of a facet in one row of a slice after another, from the pixel `first` down: zero
// where it draws nothing.

// Opaque, and of one palette index.
class PlainShader {
public:
    HWY_INLINE PlainShader(Setup facet, Point first, const Band& /*band*/)
        : depth_(facet, facet.all.depth, iota_from(first.x), first.y),
          colour_(hn::ShiftRight<colour_bits>(facet.splat(facet.all.colour.origin))) {}

    [[nodiscard]] HWY_INLINE Ints next_row() { return hn::OrAnd(colour_, depth_.next_row(), splat_word(~colour_mask)); }

private:
    GradientStepper depth_;
    Ints colour_;
};

// With an interpolated shade. If stippled, it leaves out pixels in the pattern of the dither, to look translucent.
template <bool stippled>
class GradedShader {
public:
    HWY_INLINE GradedShader(Setup facet, Point first, const Band& band)
        : depth_(facet, facet.all.depth, iota_from(first.x), first.y),
          colour_(facet, facet.all.colour, iota_from(first.x), first.y),
          rounding_(band.dither),
          opacity_(stippled ? fully_translucent - facet[&Setups::translucency] : 0),
          pixel_(first + band.grid.origin) {}

    [[nodiscard]] HWY_INLINE Ints next_row() {
        const auto [x, y] = pixel_;
        ++pixel_.y;
        const Ints colour = hn::ShiftRight<colour_bits>(colour_.next_row() + load(rounding_.from(x, y)));
        const Ints word = hn::OrAnd(colour, depth_.next_row(), splat_word(~colour_mask));
        if (!stippled) return word;
        const Ints thresholds = load(Rounding(true).from(x, y));
        return hn::IfThenElseZero(thresholds < splat(Rounding::of_threshold(opacity_)), word);
    }

private:
    GradientStepper depth_;
    GradientStepper colour_;
    Rounding rounding_;
    int opacity_;
    Point pixel_;  // In the frame, for its place in the dither.
};

// `write(to, words)` puts a vector of pixel words in the band, and leaves alone the pixels whose word is zero.

// Some rows of one slice of a facet.
struct Slice {
    Setup facet;
    Point first;  // The top left pixel.
    int rows;
    bool is_solid;  // The facet covers all of it, and the rows that its last step runs on to.
};

template <typename Shader>
HWY_INLINE void fill_slice(const Slice& slice, const Band& band, const auto& write) {
    Shader shader(slice.facet, slice.first, band);
    const auto fill_rows = [&](const auto& masked) HWY_ATTR {
        const std::ptrdiff_t stride = band.stride;
        PixelWord* to = band.at(slice.first);
        int rows = slice.rows;
        do {
            HWY_UNROLL(4)
            for (int i = 0; i < rows_per_step; ++i, to += stride) write(to, masked(shader.next_row()));
            rows -= rows_per_step;
        } while (rows > 0);
    };
    if (slice.is_solid) return fill_rows([](Ints row) HWY_ATTR { return row; });

    const Setup facet = slice.facet;
    const Ints columns = iota_from(slice.first.x);
    const Spans crossings = crossings_at(facet, columns);
    const Mask in_box = hn::AndNot(columns < facet.splat(facet.all.left), columns < facet.splat(facet.all.right));

    // A row is covered if its last unit is less than the height past the top, unsigned. The sign bit makes that a
    // signed test.
    const Ints sign_bit = splat(std::numeric_limits<std::int32_t>::min());
    const Ints height = hn::IfThenElseZero(in_box, crossings.bottom - crossings.top) ^ sign_bit;
    const int row_height = 1 << (edge_bits + band.grid.bits);
    Ints past_top = (splat(slice.first.y * row_height - 1) - crossings.top) ^ sign_bit;
    fill_rows([&](Ints row) HWY_ATTR {
        past_top += splat(row_height);
        return hn::IfThenElseZero(past_top < height, row);
    });
}

// For where there is no occlusion map.
struct NothingHidden {
    [[nodiscard]] static HWY_INLINE Spans trim(Setup /*facet*/, int /*x*/, const SliceGroup& /*group*/,
                                               const Spans& rows) {
        return rows;
    }
};

// Up to this many pixels wide, it is quicker to run through all of a facet's box than to trim its slices.
inline constexpr int widest_untrimmed = 16;

// The slices of some of a vector of facets. Listing them all before filling any keeps either job from waiting for the
// other's results.
class SliceList {
public:
    // Every row of the box, for facets that are not too wide.
    HWY_INLINE void add_boxes(const Setups& all, Mask chosen) {
        const Ints jobs = from_halves(iota_from(0), all.bottom.get() - all.top.get());
        Ints x = all.left.get();
        HWY_UNROLL(4)
        for (int width = 0; width < widest_untrimmed; width += lanes, x += splat(lanes)) {
            add(hn::And(chosen, x < all.right.get()), from_halves(x, all.top.get()), jobs);
        }
    }

    // Only the rows of each slice that the facet reaches, and that are not known to be hidden.
    HWY_INLINE void add_trimmed(Setup facet, const Band& band, const auto& occlusion) {
        for (int x = SliceGroup::first_column(facet, band); x < facet[&Setups::right]; x += SliceGroup::width) {
            const SliceGroup group(facet, x, band);
            const Spans rows = occlusion.trim(facet, x, group, group.partly_covered());
            const Ints heights = rows.bottom - rows.top;
            const Ints filled_heights = (heights + splat(rows_per_step - 1)) & splat(-rows_per_step);
            const Spans covered = group.wholly_covered();
            const Mask has_gap = hn::Or(rows.top<covered.top, rows.top + filled_heights> covered.bottom);
            const Ints tags = splat(static_cast<int>(facet.lane)) | hn::IfThenZeroElse(has_gap, splat(solid_flag));
            add(heights > splat(0), from_halves(group.starts(), rows.top), from_halves(tags, heights));
        }
    }

    // Calls `fill` with each, and empties the list.
    HWY_INLINE void drain(const Setups& all, const auto& fill) {
        for (std::size_t i = 0, count = std::exchange(count_, 0); i < count; ++i) {
            const auto [tag, rows] = unpack(jobs_[i]);
            const Setup facet{all, static_cast<std::size_t>(tag & (solid_flag - 1))};
            fill(Slice{facet, unpack(firsts_[i]), rows, tag >= solid_flag});
        }
    }

private:
    HWY_INLINE void add(Mask chosen, Ints firsts, Ints jobs) {
        const Compressor compressor(chosen);
        compressor.store(firsts, &firsts_[count_]);
        compressor.store(jobs, &jobs_[count_]);
        count_ += static_cast<std::size_t>(compressor.count());
    }

    static constexpr int solid_flag = max_lanes;

    // Each facet may span the widest frame.
    static constexpr std::size_t capacity = max_frame_side + lanes;

    std::size_t count_ = 0;
    std::array<std::int32_t, capacity> firsts_;  // The top left pixel of each, packed.
    std::array<std::int32_t, capacity>
        jobs_;  // Its facet's lane and the flag, and in the high half its number of rows.
};

// One facet alone, for where the order of drawing matters.
HWY_INLINE void for_each_slice(Setup facet, const Band& band, SliceList& slices, const auto& fill) {
    const int left = facet[&Setups::left];
    const int right = facet[&Setups::right];
    if (right - left > widest_untrimmed) {
        slices.add_trimmed(facet, band, NothingHidden());
        return slices.drain(facet.all, fill);
    }
    const int top = facet[&Setups::top];
    for (int x = left; x < right; x += lanes) fill(Slice{facet, {x, top}, facet[&Setups::bottom] - top, false});
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
