#include <array>

#include "client/view/hud/hud.hpp"
#include "client/view/hud/wing_wording.hpp"

// The calls, round the crosshair, while the call key is held.

namespace farplane::view {
namespace {

constexpr struct WingWheelStyle {
    PerLayout radius{44, 30};  // to the near edge of a sector's plate
    PerLayout centre_drop{22, 15};
    int padding = 2;
} wing_wheel_style;

// By WheelSector.
constexpr std::array<render::Point, wheel_calls.size()> sector_directions{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};

void draw_sector(const Hud& hud, WheelSector sector) {
    const WingWheelStyle& style = wing_wheel_style;
    const std::string_view words = words_for(wheel_calls[index_of(sector)]).sentence;
    const render::Size size{hud.canvas.width(words) + 2 * style.padding, ScaledCanvas::line_height + style.padding};
    const render::Point way = sector_directions[index_of(sector)];
    const int radius = hud.pick(style.radius);
    render::Point middle =
        hud.centre() + render::Point{way.x * (radius + size.width / 2), way.y * (radius + size.height / 2)};
    if (sector == WheelSector::centre) middle.y += hud.pick(style.centre_drop);

    const render::Rect plate{middle.x - size.width / 2, middle.y - size.height / 2, size.width, size.height};
    const bool is_chosen = sector == hud.overlay.wing.wheel;
    hud.placer.reserve(padded(plate, 1));
    hud.canvas.fill(plate, hud_style.solid_plate);
    if (is_chosen) hud.canvas.outline(padded(plate, 1), ink::wing);
    hud.canvas.text({plate.x + style.padding, plate.y + style.padding}, words, is_chosen ? ink::wing : ink::label);
}

}  // namespace

void draw_wing_wheel(const Hud& hud) {
    if (!hud.overlay.wing.wheel) return;
    for (std::size_t sector = 0; sector < wheel_calls.size(); ++sector)
        draw_sector(hud, static_cast<WheelSector>(sector));
}

}  // namespace farplane::view
