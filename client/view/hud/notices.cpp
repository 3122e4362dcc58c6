#include <fmt/core.h>

#include "client/view/hud/hud.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sim/flight.hpp"

// Whatever is told in words down the middle of the screen.

namespace farplane {
namespace {

// Centred lines, each under the last.
class Column {
public:
    Column(const Hud& hud, int top) : hud_(hud), y_(top) {}

    void line(std::string_view text, PaletteIndex colour, int size = 1) {
        const int room = hud_.area.width - 8;
        if (hud_.pen.width(text, size) > room) size = 1;
        const std::string shown = hud_.pen.fitted(text, room, size);
        const int width = hud_.pen.width(shown, size) + 7;
        const int height = Pen::line_height * size + 1;
        hud_.pen.smoke({hud_.centre().x - width / 2, y_ - 1, width, height});
        hud_.pen.text({hud_.centre().x, y_}, shown, colour, Align::centre, size);
        y_ += height;
    }

    void paragraph(std::string_view text, PaletteIndex colour) {
        if (text.empty()) return;
        for (const std::string& row : hud_.pen.wrapped(text, std::min(hud_.area.width - 8, 420))) line(row, colour);
    }

private:
    const Hud& hud_;
    int y_;
};

int large(const Hud& hud) { return hud.compact() ? 1 : 2; }

void warn(const Hud& hud, Column& column) {
    const OwnShip& own = *hud.sight.own;
    const Vec3 position = own.pose.position;
    if (own.condition.incoming_missile != EntityId::none) {
        column.line("MISSILE INBOUND", hud.blinking(ink::alarm), large(hud));
    } else if (own.condition.being_locked) {
        column.line("ENEMY LOCKING ON", ink::notice);
    }
    if (std::max({abs(position.x), abs(position.y), abs(position.z)}) > edge_warning) {
        column.line("EDGE OF THE WORLD: TURN BACK", hud.blinking(ink::alarm));
    }
}

void report_own_state(const Hud& hud, Column& column) {
    const OwnShip& own = *hud.sight.own;
    if (hud.news.own_kill && hud.age(hud.news.own_kill->when) < 2_fx) {
        column.line(fmt::format("Destroyed {}", hud.news.own_kill->victim.name), ink::white);
    }
    if (own.condition.carrying) column.line("You have the beacon", ink::notice);
    if (own.flight.cruising) {
        column.line("CRUISE", palette_index(Ramp::cyan, 13));
    } else if (own.flight.cruise_charge > 0) {
        const Ticks needed = hud.content()[own.condition.ship_class].cruise_charge;
        column.line(fmt::format("CRUISE {}%", (Fixed::ratio(own.flight.cruise_charge, needed.count()) * 100).round()),
                    ink::label);
    }
}

void report_death(const Hud& hud) {
    Column column(hud, hud.area.bottom() - (hud.compact() ? 46 : 90));
    if (const auto& death = hud.news.own_death) {
        const bool alone = death->killer.name.empty();
        column.line(hud.is_kill_cam() ? "KILL CAM" : alone ? "DESTROYED" : "DESTROYED BY", ink::alarm);
        if (!alone) column.line(death->killer.name, ink::of(death->killer.team), large(hud));

        std::string details = death->cause;
        const Contact* const killer = find_contact(hud.sight, hud.sight.own->condition.attacker);
        if (!alone && killer && killer->kind == ContactKind::ship) {
            details += fmt::format(" · {} · {}% hull left", hud.content()[static_cast<ClassId>(killer->type)].title,
                                   std::max(1, (killer->hull * 100).round()));
        }
        if (details != death->killer.name) column.line(details, ink::text);
    }
    const auto wait = std::chrono::ceil<std::chrono::seconds>(hud.sight.own->condition.respawn_in).count();
    column.line(wait > 0 ? fmt::format("Launching in {}", wait) : "Launching", ink::label);
}

void report_subject(const Hud& hud) {
    Column column(hud, hud.area.bottom() - (hud.compact() ? 28 : 40));
    const std::string_view camera = spectator_camera_names.at(index_of(hud.controls.camera));
    const Contact* const subject = find_contact(hud.sight, hud.vantage.subject);
    if (!subject) {
        column.line(fmt::format("Camera: {}", camera), ink::label);
        return;
    }
    const bool is_ship = subject->kind == ContactKind::ship;
    const std::string_view type =
        is_ship ? hud.content()[static_cast<ClassId>(subject->type)].title : kind_name(subject->kind);
    column.line(name_of(hud.sight, subject->id), ink::of(subject->team), large(hud));
    column.line(fmt::format("{} · camera: {}", type, camera), ink::label);
    const int left = hud.centre().x - 40;
    hud.pen.bar({left, hud.area.bottom() - 6, 80, 2}, subject->shield, Ramp::cyan);
    hud.pen.bar({left, hud.area.bottom() - 3, 80, 2}, subject->hull, Ramp::green);
}

}  // namespace

void draw_notices(const Hud& hud) {
    const int under_corners = hud.overlay.graph.empty() ? 39 : 53;
    Column upper(hud, hud.compact() ? under_corners : hud.pen.size().height / 7);
    upper.paragraph(hud.overlay.status, ink::notice);
    if (hud.is_flying()) warn(hud, upper);
    const Headline& headline = hud.news.headline;
    if (hud.age(headline.when) < 4_fx)
        upper.paragraph(headline.text, headline.team == Team::none ? ink::white : ink::of(headline.team));
    if (hud.is_flying()) report_own_state(hud, upper);
    upper.paragraph(hud.overlay.hint, ink::aim);

    if (hud.controls.map) return;
    if (!hud.sight.own) {
        report_subject(hud);
    } else if (!hud.is_flying()) {
        report_death(hud);
    }
}

}  // namespace farplane
