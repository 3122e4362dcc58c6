#include <fmt/format.h>

#include "client/view/hud/hud.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sim/physics/flight.hpp"
#include "shared/sim/round/pause.hpp"

// Whatever is told in words down the middle of the screen.

namespace farplane::view {
namespace {

constexpr struct NoticeStyle {
    int side_margins = 8;   // both together
    int plate_padding = 7;  // likewise
    int widest_paragraph = 420;
    PerLayout large_text{2, 1};
    Fixed announcement_time = 4_fx;
    Fixed kill_time = 2_fx;
    render::PaletteIndex cruise_colour = render::palette_index(mesh::Ramp::cyan, 13);

    // Where the upper notices begin. In the compact layout they must clear what is in the top corners.
    Fraction top{1, 7};  // of the frame's height
    int compact_top = 39;
    int compact_top_with_graphs = 53;

    // Up from the bottom of the HUD.
    PerLayout death_rise{90, 46};
    PerLayout spectator_rise{40, 28};
    int shield_bar_rise = 6;
    int hull_bar_rise = 3;
    render::Size subject_bar{80, 2};
} notice_style;

// Centred lines, each under the last.
class NoticeColumn {
public:
    NoticeColumn(const Hud& hud, int top) : hud_(hud), y_(top) {}

    void line(std::string_view text, render::PaletteIndex colour, int size = 1) {
        const int room = hud_.area.width - notice_style.side_margins;
        if (hud_.canvas.width(text, size) > room) size = 1;
        const std::string shown = hud_.canvas.fitted(text, room, size);
        const int width = hud_.canvas.width(shown, size) + notice_style.plate_padding;
        const int height = ScaledCanvas::line_height * size + 1;
        hud_.canvas.darken({hud_.centre().x - width / 2, y_ - 1, width, height});
        hud_.canvas.text({hud_.centre().x, y_}, shown, colour, render::Align::centre, size);
        y_ += height;
    }

    void paragraph(std::string_view text, render::PaletteIndex colour) {
        if (text.empty()) return;
        const int width = std::min(hud_.area.width - notice_style.side_margins, notice_style.widest_paragraph);
        for (const std::string& row : hud_.canvas.wrapped(text, width)) line(row, colour);
    }

private:
    const Hud& hud_;
    int y_;
};

int upper_notices_top(const Hud& hud) {
    if (!hud.compact()) return notice_style.top.of(hud.height());
    return hud.overlay.graph.empty() ? notice_style.compact_top : notice_style.compact_top_with_graphs;
}

void add_pause(const Hud& hud, NoticeColumn& column) {
    const sim::RoundStatus& round = hud.sight.round;
    std::string text = "PAUSED";
    if (round.pause == sim::Pause::counting_down) {
        // A pilot's own ship is ahead of the rest of what they see, and that is the one which they must be ready for.
        const Ticks left =
            hud.is_flying() ? Ticks(hud.sight.own->flight.frozen_for) : round.clock_stands_at - hud.sight.tick;
        const Ticks shown = std::clamp<Ticks>(left, Ticks(1), sim::resume_countdown);
        text = fmt::format("RESUMING IN {}", std::chrono::ceil<std::chrono::seconds>(shown).count());
    }
    column.line(text, ink::notice, hud.pick(notice_style.large_text));
}

void add_warnings(const Hud& hud, NoticeColumn& column) {
    const sight::OwnShip& own = *hud.sight.own;
    const Vec3 position = own.pose.position;
    if (own.status.incoming_missile != EntityId::none) {
        column.line("MISSILE INBOUND", hud.blinking(ink::alarm), hud.pick(notice_style.large_text));
    } else if (own.status.being_locked) {
        column.line("ENEMY LOCKING ON", ink::notice);
    }
    if (std::max({abs(position.x), abs(position.y), abs(position.z)}) > sim::edge_warning) {
        column.line("EDGE OF THE WORLD: TURN BACK", hud.blinking(ink::alarm));
    }
}

void add_own_status(const Hud& hud, NoticeColumn& column) {
    const sight::OwnShip& own = *hud.sight.own;
    if (hud.state.own_kill && hud.age(hud.state.own_kill->when) < notice_style.kill_time) {
        column.line(fmt::format("Destroyed {}", hud.state.own_kill->victim.name), ink::white);
    }
    if (own.status.carrying) column.line("You have the beacon", ink::notice);
    if (own.flight.cruising) {
        column.line("CRUISE", notice_style.cruise_colour);
    } else if (own.flight.cruise_charge > 0) {
        const Ticks needed = hud.content()[own.status.ship_class].cruise_charge;
        const Fixed charged = Fixed::ratio(own.flight.cruise_charge, needed.count());
        column.line(fmt::format("CRUISE {}%", (charged * 100).round()), ink::label);
    }
}

void draw_death_notice(const Hud& hud) {
    NoticeColumn column(hud, hud.area.bottom() - hud.pick(notice_style.death_rise));
    if (const auto& death = hud.state.own_death) {
        const bool alone = death->killer.name.empty();
        const std::string_view heading = alone ? "DESTROYED" : "DESTROYED BY";
        column.line(hud.is_kill_cam() ? "KILL CAM" : heading, ink::alarm);
        if (!alone) column.line(death->killer.name, ink::of(death->killer.team), hud.pick(notice_style.large_text));

        std::string details = death->cause;
        const sight::Contact* const killer = sight::find_contact(hud.sight, hud.sight.own->status.attacker);
        if (!alone && killer && killer->kind == sim::ContactKind::ship) {
            details += fmt::format(" · {} · {}% hull left", hud.content()[static_cast<ClassId>(killer->type)].title,
                                   std::max(1, (killer->hull * 100).round()));
        }
        if (details != death->killer.name) column.line(details, ink::text);
    }
    if (hud.sight.own->status.lives == 0) return column.line("No ships left", ink::label);
    const auto wait = std::chrono::ceil<std::chrono::seconds>(hud.sight.own->status.respawn_in).count();
    column.line(wait > 0 ? fmt::format("Launching in {}", wait) : "Launching", ink::label);
    if (const auto lives = hud.sight.own->status.lives) column.line(fmt::format("Ships left: {}", *lives), ink::label);
}

void draw_spectator_notice(const Hud& hud) {
    NoticeColumn column(hud, hud.area.bottom() - hud.pick(notice_style.spectator_rise));
    const std::string_view camera = spectator_camera_names.at(index_of(hud.controls.camera));
    const sight::Contact* const subject = sight::find_contact(hud.sight, hud.camera.subject);
    if (!subject) {
        column.line(fmt::format("Camera: {}", camera), ink::label);
        return;
    }
    const bool is_ship = subject->kind == sim::ContactKind::ship;
    const std::string_view type =
        is_ship ? hud.content()[static_cast<ClassId>(subject->type)].title : sim::traits_of(subject->kind).title;
    column.line(name_of(hud.sight, subject->id), ink::of(subject->team), hud.pick(notice_style.large_text));
    column.line(fmt::format("{} · camera: {}", type, camera), ink::label);
    const auto [width, height] = notice_style.subject_bar;
    const int left = hud.centre().x - width / 2;
    hud.canvas.bar({left, hud.area.bottom() - notice_style.shield_bar_rise, width, height}, subject->shield,
                   mesh::Ramp::cyan);
    hud.canvas.bar({left, hud.area.bottom() - notice_style.hull_bar_rise, width, height}, subject->hull,
                   mesh::Ramp::green);
}

}  // namespace

void draw_notices(const Hud& hud) {
    NoticeColumn upper(hud, upper_notices_top(hud));
    upper.paragraph(hud.overlay.status, ink::notice);
    if (is_frozen(hud.sight)) add_pause(hud, upper);
    if (hud.is_flying()) add_warnings(hud, upper);
    const HudAnnouncement& announcement = hud.state.announcement;
    if (hud.age(announcement.when) < notice_style.announcement_time) {
        upper.paragraph(announcement.text, announcement.team == Team::none ? ink::white : ink::of(announcement.team));
    }
    if (hud.is_flying()) add_own_status(hud, upper);
    upper.paragraph(hud.overlay.hint, ink::aim);

    if (hud.controls.map) return;
    if (!hud.sight.own) {
        draw_spectator_notice(hud);
    } else if (!hud.is_flying()) {
        draw_death_notice(hud);
    }
}

}  // namespace farplane::view
