#include "client/view/hud/hud.hpp"

namespace farplane::view {
namespace {

void draw_flight_aids(const Hud& hud) {
    draw_target_markers(hud);
    draw_crosshair(hud);
    draw_radar(hud);
}

}  // namespace

render::Rect hud_area(render::Size dots, int bottom_margin) {
    const HudStyle& style = hud_style;
    const int margin = dots.height < style.smallest_full_layout.height ? style.margin.compact : style.margin.full;
    const int width = std::min(dots.width, dots.height * style.widest_aspect) - 2 * margin;
    return {(dots.width - width) / 2, margin, width, dots.height - 2 * margin - bottom_margin};
}

void draw_hud(const Hud& hud) {
    if (hud.shows_scoreboard()) {
        draw_scoreboard(hud);
    } else {
        if (hud.controls.map) {
            draw_map_symbols(hud);
        } else {
            draw_contact_markers(hud);
            if (hud.is_flying() || !hud.sight.own) draw_waypoints(hud);
            if (hud.is_flying()) draw_flight_aids(hud);
        }
        if (hud.is_flying()) draw_gauges(hud);
        draw_round_status(hud);
        draw_objective_list(hud);
        draw_kill_feed(hud);
        draw_notices(hud);
        draw_graphs(hud);
    }
    draw_chat(hud);
}

}  // namespace farplane::view
