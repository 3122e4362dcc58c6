#include "client/view/effects/screen_effects.hpp"

#include "client/view/style.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct ShakeStyle {
    Fade damage_by_age{.none = 0.25_fx, .full = 0_fx};
    Fixed shielded_share = 0.4_fx;
    Angle amplitude = 0.55_deg;
    int roll_factor = 2;

    // They share no factor, so that the motion does not seem to repeat.
    milliseconds pitch_period = 113ms;
    milliseconds yaw_period = 149ms;
    milliseconds roll_period = 181ms;
} shake_style;

constexpr struct ScreenFlashStyle {
    mesh::Rgb damage_colour{255, 40, 20};
    Fixed damage_tint = 0.12_fx;
    mesh::Rgb blast_colour{255, 220, 170};
    Fixed blast_tint = 0.2_fx;
} screen_flash_style;

}  // namespace

Fixed damage_trauma(std::chrono::nanoseconds since_hit, bool shielded) {
    return shake_style.damage_by_age.at(seconds(since_hit)) * (shielded ? shake_style.shielded_share : 1_fx);
}

Quat shaken(Quat orientation, Trauma trauma, ViewTime now) {
    const ShakeStyle& style = shake_style;
    const Fixed strength = trauma.blast + trauma.damage;
    if (strength <= 0_fx) return orientation;
    const Angle amplitude = style.amplitude * strength;
    return turned(orientation, {.pitch = amplitude * sine_wave(now, style.pitch_period),
                                .yaw = amplitude * sine_wave(now, style.yaw_period),
                                .roll = amplitude * sine_wave(now, style.roll_period) * style.roll_factor});
}

render::Palette flashed(render::Palette palette, Trauma trauma) {
    const ScreenFlashStyle& style = screen_flash_style;
    const auto [blast, damage] = trauma;
    if (damage > 0_fx) palette = render::tinted(palette, style.damage_colour, damage * style.damage_tint);
    if (blast > 0_fx) palette = render::tinted(palette, style.blast_colour, blast * blast * blast * style.blast_tint);
    return palette;
}

}  // namespace farplane::view
