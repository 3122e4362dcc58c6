#include "client/render/font.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <mutex>

#include "client/render/glyphs.hpp"
#include "client/render/text_direction.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::render {

namespace {

constexpr std::size_t max_unifont_bytes = std::size_t{32} << 20;

// At scale 1 a fine glyph's pixels merge two by two. Each is shaded by how many were set, which keeps strokes apart.
void draw_halved(const Canvas& canvas, const Glyph& fine, Point at, Paint paint) {
    constexpr std::array sixteenths{0, 7, 12, 15, 16};  // of the shade, for 0 to 4 set
    const auto set_in_pair = [](unsigned row, int x) { return std::popcount((row >> (2 * x)) & 0b11U); };
    for (std::size_t row = 0; row < fine.rows.size(); row += 2) {
        for (int x = 0; x < 8; ++x) {
            const int set = set_in_pair(fine.rows[row], x) + set_in_pair(fine.rows[row + 1], x);
            const int shade = shade_of(paint.colour) * sixteenths.at(static_cast<std::size_t>(set)) / 16;
            const Point pixel = at + Point{x, Font::capital_top + static_cast<int>(row / 2)};
            if (set > 0) canvas.plot(pixel, {palette_index(ramp_of(paint.colour), shade), paint.blend});
        }
    }
}

void draw_glyph(const Canvas& canvas, const Glyph& glyph, Point at, int scale, Paint paint) {
    if (glyph.fine && scale == 1) return draw_halved(canvas, glyph, at, paint);
    const auto pixels = [&](int count) { return glyph.fine ? count * scale / 2 : count * scale; };
    if (glyph.fine) at.y += Font::capital_top * scale;
    for (int y = 0; unsigned row : glyph.rows) {
        while (row != 0) {
            const int first = std::countr_zero(row);
            const int end = first + std::countr_one(row >> first);
            canvas.fill(
                {at.x + pixels(first), at.y + pixels(y), pixels(end) - pixels(first), pixels(y + 1) - pixels(y)},
                paint);
            row = (row >> end) << end;  // clears the run that was drawn
        }
        ++y;
    }
}

// The box round a glyph's set pixels, from the top left of its place in a line, in halves of the font's own pixels.
struct InkBox {
    int left = INT_MAX;
    int right = 0;
    int top = INT_MAX;
    int bottom = 0;

    [[nodiscard]] bool is_empty() const { return right == 0; }
};

InkBox ink_box(const Glyph& glyph) {
    const int size = glyph.fine ? 1 : 2;
    InkBox box;
    for (int y = glyph.fine ? 2 * Font::capital_top : 0; const unsigned row : glyph.rows) {
        if (row != 0) {
            box.left = std::min(box.left, std::countr_zero(row) * size);
            box.right = std::max(box.right, static_cast<int>(std::bit_width(row)) * size);
            box.top = std::min(box.top, y);
            box.bottom = y + size;
        }
        y += size;
    }
    return box;
}

// From a letter's place to its mark's, in pixels. Unifont draws its marks to fit its own letters. Over one of the
// font's own, a mark is centred, and raised if it would touch.
Point mark_offset(const Glyph& mark, const Glyph& letter, int scale) {
    const InkBox of_mark = ink_box(mark);
    const InkBox of_letter = ink_box(letter);
    if (letter.fine || of_mark.is_empty() || of_letter.is_empty()) return {};
    constexpr int middle_of_line = Font::line_height;  // in halves
    const int across = (of_letter.left + of_letter.right - of_mark.left - of_mark.right) / 2;
    const int overlap = of_mark.bottom < middle_of_line ? std::max(of_mark.bottom + 1 - of_letter.top, 0) : 0;
    return {across * scale / 2, -((overlap * scale + 1) / 2)};
}

}  // namespace

class Font::Glyphs {
public:
    explicit Glyphs(std::filesystem::path unifont) : unifont_file_(std::move(unifont)) {}

    const Glyph& operator[](char32_t character) {
        if (const auto own = own_.find(character); own != own_.end()) return own->second;
        if (spacing_of(character) == Spacing::invisible) return nothing_;
        std::call_once(loading_, [this] {
            std::error_code absent;
            if (is_regular_file(unifont_file_, absent))
                add_unifont_glyphs(read_text_file(unifont_file_, max_unifont_bytes), unifont_);
        });
        const auto found = unifont_.find(character);
        return found != unifont_.end() ? found->second : own_.at(missing_character);
    }

    [[nodiscard]] int advance(std::u32string_view characters) {
        int sum = 0;
        for (const char32_t character : characters) sum += (*this)[character].advance;
        return sum;
    }

private:
    const Glyph nothing_;
    const GlyphTable own_ = own_glyphs();
    std::filesystem::path unifont_file_;
    std::once_flag loading_;
    GlyphTable unifont_;
};

Font::Font(std::filesystem::path unifont) : glyphs_(std::make_shared<Glyphs>(std::move(unifont))) {}

int Font::width(std::string_view text, int scale) const {
    return glyphs_->advance(in_drawing_order(code_points(text))) * scale;
}

std::string Font::fitted(std::string_view text, int max_width, int scale) const {
    if (width(text, scale) <= max_width) return std::string(text);
    const int room = max_width - width("…", scale);
    if (room < 0) return "";
    std::u32string kept = code_points(text);
    for (int needed = glyphs_->advance(kept) * scale; needed > room; kept.pop_back()) {
        needed -= (*glyphs_)[kept.back()].advance * scale;
    }
    // Arabic letters can be wider once they are joined.
    while (!kept.empty() && (kept.back() == ' ' || glyphs_->advance(in_drawing_order(kept)) * scale > room)) {
        kept.pop_back();
    }
    return utf8(kept) + "…";
}

int Font::draw(const Canvas& canvas, Point at, std::string_view text, const TextStyle& style) const {
    const std::u32string characters = in_drawing_order(code_points(text));
    if (style.align != Align::left) {
        at.x -= glyphs_->advance(characters) * style.scale / (style.align == Align::centre ? 2 : 1);
    }
    const Glyph* letter = nullptr;  // the last glyph that took up room
    for (const char32_t character : characters) {
        const Glyph& glyph = (*glyphs_)[character];
        Point place = at;
        if (glyph.advance > 0) {
            letter = &glyph;
        } else if (letter) {
            place = at + Point{-letter->advance * style.scale, 0} + mark_offset(glyph, *letter, style.scale);
        }
        const int step = glyph.fine ? (style.scale + 1) / 2 : style.scale;
        if (style.shadow) draw_glyph(canvas, glyph, place + Point{step, step}, style.scale, {});
        draw_glyph(canvas, glyph, place, style.scale, style.paint);
        at.x += glyph.advance * style.scale;
    }
    return at.x;
}

}  // namespace farplane::render
