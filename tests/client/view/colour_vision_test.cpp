#include "client/view/colour_vision.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "client/view/hud/scaled_canvas.hpp"
#include "tests/client/view/duel.hpp"

namespace farplane::view {
namespace {

using Triple = std::array<double, 3>;
using ColourMatrix = std::array<Triple, 3>;

// What each eye makes of linear RGB, in the order of ColourVision: the model of Machado, Oliveira and Fernandes (2009)
// at full severity.
constexpr std::array<ColourMatrix, 4> eyes{{
    {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {{{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}}},
    {{{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}}},
    {{{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}}},
}};

// From linear sRGB to XYZ as shares of white's.
constexpr ColourMatrix to_xyz{{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}};

Triple times(const ColourMatrix& matrix, Triple v) {
    const auto row = [&](std::size_t i) {
        return std::clamp(matrix[i][0] * v[0] + matrix[i][1] * v[1] + matrix[i][2] * v[2], 0.0, 1.0);
    };
    return {row(0), row(1), row(2)};
}

// In CIELAB, where a distance of about 2 can just be seen.
Triple as_seen(mesh::Rgb colour, ColourVision eye) {
    const auto linear = [](int level) {
        const double share = level / 255.0;
        return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
    };
    const auto curve = [](double share) { return share > 0.008856 ? std::cbrt(share) : 7.787 * share + 16.0 / 116; };
    const Triple rgb{linear(colour.red), linear(colour.green), linear(colour.blue)};
    const auto [x, y, z] = times(to_xyz, times(eyes.at(index_of(eye)), rgb));
    return {116 * curve(y) - 16, 500 * (curve(x) - curve(y)), 200 * (curve(y) - curve(z))};
}

double least_difference(const render::Palette& palette, const std::vector<render::PaletteIndex>& inks,
                        ColourVision eye) {
    double least = 1000;
    for (std::size_t i = 0; i < inks.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const Triple a = as_seen(palette[inks[i]], eye);
            const Triple b = as_seen(palette[inks[j]], eye);
            least = std::min(least, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
        }
    }
    return least;
}

TEST(ColourVision, EachPaletteKeepsEveryMeaningApartForItsEye) {
    const std::vector meanings{ink::foe, ink::ally, ink::wing, ink::notice, ink::white, ink::black};
    const std::vector teams{render::palette_index(mesh::Ramp::red, mesh::body_shade),
                            render::palette_index(mesh::Ramp::blue, mesh::body_shade)};
    Duel duel;
    const render::Palette standard = duel.view.palette();
    for (std::size_t i = 0; i < eyes.size(); ++i) {
        const auto eye = static_cast<ColourVision>(i);
        duel.settings.colours = eye;
        duel.step();
        EXPECT_GT(least_difference(duel.view.palette(), meanings, eye), 35) << colour_vision_names[i];
        EXPECT_GT(least_difference(duel.view.palette(), teams, eye), 80) << colour_vision_names[i];
        if (eye == ColourVision::standard) continue;
        EXPECT_LT(least_difference(standard, meanings, eye), 15) << colour_vision_names[i];
    }
}

}  // namespace
}  // namespace farplane::view
