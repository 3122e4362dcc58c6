#include <algorithm>
#include <cstdlib>

#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/wording.hpp"
#include "client/view/targeting.hpp"

namespace farplane {
namespace {

constexpr Fixed pickup_range = 2500_fx;
constexpr Fixed turret_range = 1500_fx;
constexpr Fixed name_range = 1500_fx;

// Where a contact shows, in dots.
struct Mark {
    const Contact* contact;
    Point at;
    int radius;
    Fixed range;
};

Vec3 origin_of(const Hud& hud) { return hud.is_flying() ? hud.sight.own->pose.position : hud.vantage.pose.position; }

// Nothing if it is off the screen, or too near the edge.
std::optional<Mark> mark_of(const Hud& hud, const Contact& contact) {
    const auto place = hud.viewport.project(contact.pose.position);
    if (!place) return std::nullopt;
    const Point at = hud.pen.dot_at(*place);
    const int radius = std::clamp(hud.pen.dots(*place, radius_of(hud.content(), contact.kind, contact.type)),
                                  hud.compact() ? 3 : 5, hud.pen.size().height / 8);
    if (!Rect{0, hud.area.y, hud.pen.size().width, hud.area.height}.contains(at)) return std::nullopt;
    return Mark{&contact, at, radius, distance(contact.pose.position, origin_of(hud))};
}

// Centred on a point, but kept inside the HUD's area.
void draw_label(const Hud& hud, Point at, std::string_view text, PaletteIndex colour) {
    const std::string shown = hud.pen.fitted(text, hud.area.width / 2);
    const int width = hud.pen.width(shown);
    hud.pen.tag({std::clamp(at.x - width / 2, 3, std::max(3, hud.pen.size().width - width - 3)),
                 std::max(hud.area.y, std::min(at.y, hud.area.bottom() - Pen::line_height))},
                shown, colour);
}

// Four corners: those of a diamond for red, like its emblem, and otherwise those of a square.
void draw_brackets(const Hud& hud, Point at, int radius, Team team, Paint paint) {
    const int arm = std::clamp(radius / 3, 2, 7);
    for (const Point d : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
        const auto along = [&](int out, int aside) {
            return at + Point{d.x * out - d.y * aside, d.y * out + d.x * aside};
        };
        if (team == Team::red) {
            const int tip = radius * 4 / 3;
            hud.pen.stroke(along(tip, 0), along(tip - arm, arm), paint);
            hud.pen.stroke(along(tip, 0), along(tip - arm, -arm), paint);
        } else {
            hud.pen.stroke(along(radius, radius), along(radius - arm, radius), paint);
            hud.pen.stroke(along(radius, radius), along(radius, radius - arm), paint);
        }
    }
}

void draw_health(const Hud& hud, Point top_centre, int width, const Contact& contact) {
    const int left = top_centre.x - width / 2;
    if (contact.kind == ContactKind::ship) hud.pen.bar({left, top_centre.y, width, 2}, contact.shield, Ramp::cyan);
    hud.pen.bar({left, top_centre.y + 3, width, 2}, contact.hull, contact.hull < 0.35_fx ? Ramp::red : Ramp::green);
}

// On an oval round the middle of the screen, pointing the way to turn.
void draw_arrow(const Hud& hud, Vec3 position, PaletteIndex colour, std::string_view label) {
    const Vec3 toward = unit(hud.viewport.to_camera(position));
    const Angle bearing = atan2(toward.x, toward.y);
    const int height = hud.pen.size().height;
    const Point rim{polar({}, std::min(height * 11 / 20, hud.area.width * 2 / 5), bearing).x,
                    polar({}, height * 3 / 10, bearing).y};
    const Point at = hud.centre() + rim;
    const int size = hud.compact() ? 4 : 6;
    hud.pen.triangle(polar(at, size, bearing), polar(at, size, bearing + 135_deg), polar(at, size, bearing - 135_deg),
                     colour);
    const Point behind{polar({}, hud.pen.width(label) / 2 + size + 3, bearing).x, polar({}, size + 7, bearing).y};
    draw_label(hud, at - behind - Point{0, Pen::line_height / 2}, label, colour);
}

void draw_lock(const Hud& hud, Point at, int radius, Fixed lock) {
    if (lock == 0_fx) return;
    const PaletteIndex colour = lock == 1_fx ? hud.blinking(ink::alarm) : ink::notice;
    const int reach = radius + 3 + ((1_fx - lock) * (hud.pen.size().height / 12)).round();
    for (int i = 0; i < 4; ++i) {
        const Angle middle = part_of_turn(i, 4) + 90_deg * lock;
        const Fixed half = lerp(12_fx, 45_fx, lock * lock);
        hud.pen.arc(at, reach, middle - Angle::from_degrees(half), half * 2, colour);
    }
}

void draw_target(const Hud& hud, const Contact& target) {
    const std::string range = range_text(distance(target.pose.position, origin_of(hud)));
    const auto mark = mark_of(hud, target);
    if (!mark) {
        draw_arrow(hud, target.pose.position, ink::white, range);
        return;
    }
    const int radius = mark->radius + 3;
    const int reach = radius * 4 / 3 + 4;
    draw_brackets(hud, mark->at, radius + 1, target.team, ink::of(target.team));
    draw_brackets(hud, mark->at, radius, target.team, ink::white);
    draw_lock(hud, mark->at, reach - 3, hud.sight.own->condition.lock);

    // All above it: the own ship is usually below.
    const std::string name = hud.pen.fitted(name_of(hud.sight, target.id), hud.area.width / 5);
    draw_health(hud, mark->at - Point{0, reach + 5}, hud.compact() ? 18 : 32, target);
    draw_label(hud, mark->at - Point{0, reach + 6 + Pen::line_height},
               name + " · " + range + (target.flags.invulnerable ? " · shielded" : ""), ink::white);
}

struct Errand {
    Vec3 position;
    std::string_view verb;
    PaletteIndex colour;
};

void draw_errand(const Hud& hud, const Errand& errand) {
    const std::string range = range_text(distance(errand.position, origin_of(hud)));
    const auto mark = mark_of(hud, {.kind = ContactKind::beacon, .pose = {errand.position, {}}});
    if (!mark) {
        draw_arrow(hud, errand.position, errand.colour, errand.verb);
        return;
    }
    // Below it, as it may be carried by the target, whose name is above.
    const Point tip = mark->at + Point{0, mark->radius * 4 / 3 + 6};
    hud.pen.triangle(tip, tip + Point{-3, 4}, tip + Point{3, 4}, errand.colour);
    draw_label(hud, tip + Point{0, 6}, std::string(errand.verb) + " " + range, errand.colour);
}

// What the mode asks of the pilot now: the beacons to fetch or win back, or the nearest objective that can be harmed.
void draw_errands(const Hud& hud) {
    const Team team = hud.own_team();
    const Contact* weak_point = nullptr;
    for (const Contact& contact : hud.sight.contacts) {
        const Vec3 position = contact.pose.position;
        if (contact.kind == ContactKind::beacon && contact.team == team) {
            if (contact.flags.displaced) draw_errand(hud, {position, "RECOVER", hud.blinking(ink::of(team))});
        } else if (contact.kind == ContactKind::beacon) {
            if (hud.sight.own->condition.carrying) {
                draw_errand(hud, {hud.sight.rules->bases.at(side_of(team)), "HOME", ink::notice});
            } else {
                draw_errand(hud, {position, contact.flags.carrying ? "ESCORT" : "TAKE", ink::notice});
            }
        } else if (is_objective(contact.kind) && contact.team != team && !contact.flags.invulnerable) {
            const auto range = [&hud](const Contact& c) {
                return length_squared_raw(c.pose.position - origin_of(hud));
            };
            if (!weak_point || range(contact) < range(*weak_point)) weak_point = &contact;
        }
    }
    const Contact* const target = hud.target();
    const bool is_on_it = target && is_objective(target->kind) && !target->flags.invulnerable;
    if (weak_point && !is_on_it) draw_errand(hud, {weak_point->pose.position, "DESTROY", ink::notice});
}

bool is_marked(const Hud& hud, const Contact& contact) {
    if (contact.id == hud.vantage.subject || &contact == hud.target()) return false;
    if (hud.is_kill_cam()) return hud.is_own(contact.id);
    const auto near = [&](Fixed range) { return within(contact.pose.position, origin_of(hud), range); };
    switch (contact.kind) {
    case ContactKind::ship: return contact.presence > 0.5_fx;
    case ContactKind::pickup: return hud.is_flying() && near(pickup_range);
    case ContactKind::turret: return hud.is_flying() && contact.team != hud.own_team() && near(turret_range);
    default: return false;
    }
}

// Enemies have brackets, and allies only their team's emblem. A spectator has no allies, and is told names instead.
void draw_mark(const Hud& hud, const Mark& mark, bool is_named) {
    const Contact& contact = *mark.contact;
    const Point above = mark.at - Point{0, mark.radius * 4 / 3 + 4};
    if (contact.kind == ContactKind::pickup) {
        const bool repairs = static_cast<PickupKind>(contact.type) == PickupKind::repair;
        const PaletteIndex colour = palette_index(repairs ? Ramp::green : Ramp::yellow, 10);
        hud.pen.line(above - Point{0, 2}, above + Point{0, 2}, colour);
        if (repairs) hud.pen.line(above - Point{2, 0}, above + Point{2, 0}, colour);
        if (!repairs) hud.pen.outline({above.x - 2, above.y, 5, 3}, colour);
    } else if (!hud.is_kill_cam() && are_allies(contact.team, hud.own_team())) {
        hud.pen.emblem(above, hud.compact() ? 1 : 2, contact.team, ink::of(contact.team));
    } else {
        const int shade = lerp(14_fx, 10_fx, progress(mark.range, 1500_fx, 5000_fx)).round();
        draw_brackets(hud, mark.at, mark.radius + 1, contact.team, palette_index(team_ramp(contact.team), shade));
        if (hud.is_kill_cam()) {
            draw_label(hud, above - Point{0, Pen::line_height}, "YOU", ink::white);
            draw_health(hud, mark.at + Point{0, mark.radius * 4 / 3 + 4}, 22, contact);
        } else if (is_named) {
            draw_label(hud, above - Point{0, Pen::line_height},
                       hud.pen.fitted(name_of(hud.sight, contact.id), hud.area.width / 5), ink::of(contact.team));
        }
    }
}

// In a great battle only the nearest are marked: more would hide the ships themselves.
void draw_marks(const Hud& hud) {
    const std::size_t most = hud.compact() ? 10 : 20;
    std::vector<Mark> marks;
    for (const Contact& contact : hud.shown.contacts) {
        if (!is_marked(hud, contact)) continue;
        if (const auto mark = mark_of(hud, contact)) marks.push_back(*mark);
    }
    const auto last = marks.begin() + static_cast<std::ptrdiff_t>(std::min(marks.size(), most));
    std::ranges::partial_sort(marks.begin(), last, marks.end(), {}, &Mark::range);
    for (auto mark = marks.begin(); mark != last; ++mark) {
        const auto crowds = [&](const Mark& nearer) {
            return std::abs(nearer.at.x - mark->at.x) < 60 && std::abs(nearer.at.y - mark->at.y) < 30;
        };
        draw_mark(hud, *mark, !hud.sight.own && mark->range < name_range && std::none_of(marks.begin(), mark, crowds));
    }
}

void draw_missile(const Hud& hud, const Contact& missile) {
    const PaletteIndex colour = hud.blinking(ink::alarm);
    if (const auto mark = mark_of(hud, missile)) {
        hud.pen.ellipse(mark->at, {mark->radius + 2, mark->radius + 2}, colour);
    } else {
        draw_arrow(hud, missile.pose.position, colour, "MISSILE");
    }
}

}  // namespace

void draw_markers(const Hud& hud) {
    draw_marks(hud);
    if (!hud.is_flying()) return;
    draw_errands(hud);
    if (const Contact* const target = hud.target()) draw_target(hud, *target);
    if (const Contact* const missile = find_contact(hud.sight, hud.sight.own->condition.incoming_missile)) {
        draw_missile(hud, *missile);
    }
}

}  // namespace farplane
