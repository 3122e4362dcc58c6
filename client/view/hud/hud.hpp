#pragma once

#include "client/view/camera/vantage.hpp"
#include "client/view/camera_controls.hpp"
#include "client/view/hud/news.hpp"
#include "client/view/hud/pen.hpp"
#include "client/view/overlay.hpp"
#include "shared/sim/rules.hpp"

namespace farplane {

// All that the parts of the HUD draw from, for one frame.
struct Hud {
    Pen pen;
    const Sight& sight;  // with the own ship among its contacts
    const Sight& shown;  // what the camera sees: the same, but for during a kill cam
    const Viewport& viewport;
    const Vantage& vantage;
    const CameraControls& controls;
    const News& news;
    const Overlay& overlay;
    Moment now;
    bool flashes;
    Rect area;  // in dots: the frame less its margins

    [[nodiscard]] const Content& content() const { return *sight.rules->content; }
    [[nodiscard]] Point centre() const { return {pen.size().width / 2, pen.size().height / 2}; }
    [[nodiscard]] Fixed age(Moment then) const { return seconds(now - then); }

    // Too small for everything: Classic.
    [[nodiscard]] bool compact() const { return pen.size().height < 300 || pen.size().width < 480; }

    [[nodiscard]] bool is_flying() const { return sight.own && sight.own->condition.alive; }
    [[nodiscard]] bool is_kill_cam() const { return &shown != &sight; }
    [[nodiscard]] bool is_own(EntityId id) const { return sight.own && id == entity_of(sight.own->id); }
    [[nodiscard]] Team own_team() const { return sight.own ? sight.own->condition.team : Team::none; }
    [[nodiscard]] const Contact* target() const {
        return is_flying() ? find_contact(sight, sight.own->input.target) : nullptr;
    }

    // The colour, or by turns white.
    [[nodiscard]] PaletteIndex blinking(PaletteIndex colour) const {
        return flashes && now / std::chrono::milliseconds(250) % 2 == 1 ? ink::white : colour;
    }

    // The rows at the bottom that the gauges and the radar take.
    [[nodiscard]] int console_height() const { return compact() ? 36 : std::max(48, pen.size().height * 3 / 20); }
};

// Where the HUD may draw, in dots. On a very wide screen it keeps within reach of the eye.
[[nodiscard]] Rect hud_area(Size dots, int bottom_margin);

[[nodiscard]] inline int chat_rows_under_scoreboard(const Hud& hud) { return hud.compact() ? 2 : 4; }

void draw_hud(const Hud& hud);

// The parts, in the files of the same names.
void draw_markers(const Hud& hud);
void draw_crosshair(const Hud& hud);
void draw_gauges(const Hud& hud);
void draw_radar(const Hud& hud);
void draw_notices(const Hud& hud);
void draw_kill_feed(const Hud& hud);
void draw_chat(const Hud& hud);
void draw_round_status(const Hud& hud);
void draw_scoreboard(const Hud& hud);
void draw_graphs(const Hud& hud);
void draw_map_symbols(const Hud& hud);

}  // namespace farplane
