#include "client/view/hud/hud.hpp"

namespace farplane {

Rect hud_area(Size dots, int bottom_margin) {
    const int margin = dots.height < 300 ? 3 : 10;
    const int width = std::min(dots.width, dots.height * 2) - 2 * margin;
    return {(dots.width - width) / 2, margin, width, dots.height - 2 * margin - bottom_margin};
}

void draw_hud(const Hud& hud) {
    if (hud.overlay.scoreboard || hud.sight.round.phase >= Phase::results) {
        draw_scoreboard(hud);
    } else {
        if (hud.controls.map) {
            draw_map_symbols(hud);
        } else {
            draw_markers(hud);
            if (hud.is_flying()) draw_crosshair(hud);
            if (hud.is_flying()) draw_radar(hud);
        }
        if (hud.is_flying()) draw_gauges(hud);
        draw_round_status(hud);
        draw_kill_feed(hud);
        draw_notices(hud);
        draw_graphs(hud);
    }
    draw_chat(hud);
}

}  // namespace farplane
