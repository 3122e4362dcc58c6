#include "client/render/font.hpp"

#include <bit>
#include <mutex>

#include "client/render/glyphs.hpp"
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

}  // namespace

class Font::Glyphs {
public:
    explicit Glyphs(std::filesystem::path unifont) : unifont_file_(std::move(unifont)) {}

    const Glyph& operator[](char32_t character) {
        if (const auto own = own_.find(character); own != own_.end()) return own->second;
        std::call_once(loading_, [this] {
            std::error_code absent;
            if (is_regular_file(unifont_file_, absent))
                add_unifont_glyphs(read_text_file(unifont_file_, max_unifont_bytes), unifont_);
        });
        const auto found = unifont_.find(character);
        return found != unifont_.end() ? found->second : own_.at(missing_character);
    }

private:
    const GlyphTable own_ = own_glyphs();
    std::filesystem::path unifont_file_;
    std::once_flag loading_;
    GlyphTable unifont_;
};

Font::Font(std::filesystem::path unifont) : glyphs_(std::make_shared<Glyphs>(std::move(unifont))) {}

int Font::width(std::string_view text, int scale) const {
    int width = 0;
    for (const char32_t character : code_points(text)) width += (*glyphs_)[character].advance * scale;
    return width;
}

std::string Font::fitted(std::string_view text, int max_width, int scale) const {
    int needed = width(text, scale);
    if (needed <= max_width) return std::string(text);
    std::u32string kept = code_points(text);
    for (needed += width("…", scale); !kept.empty() && (needed > max_width || kept.back() == ' '); kept.pop_back()) {
        needed -= (*glyphs_)[kept.back()].advance * scale;
    }
    return needed <= max_width ? utf8(kept) + "…" : "";
}

int Font::draw(const Canvas& canvas, Point at, std::string_view text, const TextStyle& style) const {
    if (style.align != Align::left) at.x -= width(text, style.scale) / (style.align == Align::centre ? 2 : 1);
    for (const char32_t character : code_points(text)) {
        const Glyph& glyph = (*glyphs_)[character];
        const int step = glyph.fine ? (style.scale + 1) / 2 : style.scale;
        if (style.shadow) draw_glyph(canvas, glyph, at + Point{step, step}, style.scale, {});
        draw_glyph(canvas, glyph, at, style.scale, style.paint);
        at.x += glyph.advance * style.scale;
    }
    return at.x;
}

}  // namespace farplane::render
