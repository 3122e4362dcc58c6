#include <ranges>

#include "client/view/hud/text_column.hpp"

// The program's own short messages, such as "Saved a screenshot". They stack up from just above the instruments.

namespace farplane::view {
namespace {

constexpr struct ToastStyle {
    int widest = 420;
    PerLayout gap{6, 1};
    PerLayout rise{100, 58};  // without instruments, to clear the notice of a death or of a spectator's camera
    render::PaletteIndex colour = render::palette_index(mesh::Ramp::fire, 14);
} toast_style;

}  // namespace

void draw_toasts(const Hud& hud) {
    const int foot = hud.is_flying() ? hud.instruments_top() : hud.area.bottom() - hud.pick(toast_style.rise);
    TextColumn column(hud, {hud.centre().x, foot}, render::Align::centre, Direction::up);
    column.use_solid_plates();
    for (const std::string& toast : hud.overlay.toasts | std::views::reverse) {
        column.skip(hud.pick(toast_style.gap));
        column.add_paragraph(toast, toast_style.colour, toast_style.widest);
    }
}

}  // namespace farplane::view
