#include "client/render/palette.hpp"

#include <functional>
#include <limits>

namespace farplane::render {
namespace {

constexpr mesh::Rgb white{255, 255, 255};
constexpr std::size_t colour_count = std::tuple_size_v<Palette>;
constexpr std::size_t blend_count = 4;

mesh::Rgb each_channel(mesh::Rgb a, mesh::Rgb b, auto combine) {
    const auto channel = [&](int x, int y) { return static_cast<std::uint8_t>(std::clamp(combine(x, y), 0, 255)); };
    return {channel(a.red, b.red), channel(a.green, b.green), channel(a.blue, b.blue)};
}

mesh::Rgb between(mesh::Rgb from, mesh::Rgb to, int part, int whole) {
    return each_channel(from, to, [=](int a, int b) { return (a * (whole - part) + b * part + whole / 2) / whole; });
}

// The palette as columns, which the compiler can search with SIMD.
class ColourFinder {
public:
    explicit ColourFinder(const Palette& palette) {
        for (std::size_t i = 0; i < colour_count; ++i) {
            red_[i] = palette[i].red;
            green_[i] = palette[i].green;
            blue_[i] = palette[i].blue;
        }
    }

    // Weighs each channel about as the eye does.
    [[nodiscard]] PaletteIndex nearest(mesh::Rgb colour) const {
        int best = std::numeric_limits<int>::max();
        for (std::size_t i = 0; i < colour_count; ++i) {
            const auto square = [](int difference) { return static_cast<std::uint16_t>(difference * difference); };
            const int distance = 3 * square(red_[i] - colour.red) + 4 * square(green_[i] - colour.green) +
                                 2 * square(blue_[i] - colour.blue);
            best = std::min(best, (distance << 8) | static_cast<int>(i));  // the index rides in the low byte
        }
        return static_cast<PaletteIndex>(best);
    }

private:
    std::array<std::int16_t, colour_count> red_{};
    std::array<std::int16_t, colour_count> green_{};
    std::array<std::int16_t, colour_count> blue_{};
};

}  // namespace

Palette standard_palette() {
    Palette palette;
    for (int i = 0; i < mesh::ramp_count; ++i)
        recolour(palette, static_cast<mesh::Ramp>(i), mesh::standard_colours(static_cast<mesh::Ramp>(i)));
    return palette;
}

void recolour(Palette& palette, mesh::Ramp ramp, mesh::RampColours colours) {
    for (int shade = 0; shade <= brightest_shade; ++shade) {
        palette[palette_index(ramp, shade)] = shade <= mesh::body_shade
                                                  ? between({}, colours.body, shade, mesh::body_shade)
                                                  : between(colours.body, colours.highlight, shade - mesh::body_shade,
                                                            brightest_shade - mesh::body_shade);
    }
}

void recolour(Palette& palette, mesh::Ramp ramp, mesh::Rgb body) {
    recolour(palette, ramp, {body, between(body, white, 1, 2)});
}

Palette tinted(Palette palette, mesh::Rgb toward, Fixed amount) {
    for (mesh::Rgb& colour : palette)
        colour = between(colour, toward, std::clamp(amount, 0_fx, 1_fx).raw, Fixed::one_raw);
    return palette;
}

Palette cycled(Palette palette, PaletteIndex first, int count, int steps) {
    count = std::min(count, static_cast<int>(colour_count) - first);
    if (count <= 0) return palette;
    mesh::Rgb* const begin = &palette[first];
    std::rotate(begin, begin + (count - steps % count) % count, begin + count);
    return palette;
}

BlendTables::BlendTables(const Palette& palette) : entries_(blend_count * colour_count * colour_count + 3) {
    const ColourFinder finder(palette);
    const auto entry = [this](Blend blend, std::size_t over, std::size_t under) -> PaletteIndex& {
        return entries_[(static_cast<std::size_t>(blend) * colour_count + over) * colour_count + under];
    };
    for (std::size_t i = 0; i < colour_count; ++i) {
        for (std::size_t j = 0; j < colour_count; ++j) {
            const auto over = static_cast<PaletteIndex>(i);
            const auto under = static_cast<PaletteIndex>(j);
            entry(Blend::opaque, i, j) = over;
            entry(Blend::dim, i, j) = palette_index(
                ramp_of(under), (shade_of(under) * shade_of(over) + brightest_shade / 2) / brightest_shade);
            if (j > i) continue;

            // These two are the same in either order, but for which index stays when light is added to black.
            entry(Blend::mix, i, j) = entry(Blend::mix, j, i) = finder.nearest(between(palette[i], palette[j], 1, 2));
            const PaletteIndex sum = finder.nearest(each_channel(palette[i], palette[j], std::plus()));
            entry(Blend::add, i, j) = shade_of(over) == 0 ? under : sum;
            entry(Blend::add, j, i) = shade_of(under) == 0 ? over : sum;
        }
    }
}

const BlendTables& BlendTables::standard() {
    static const BlendTables tables(standard_palette());
    return tables;
}

}  // namespace farplane::render
