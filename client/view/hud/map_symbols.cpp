#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/wording.hpp"

// What the tactical map draws over the terrain. The viewport is the map's own.

namespace farplane {
namespace {

// With more ships than this, stalks and headings would be a thicket.
constexpr std::size_t most_in_detail = 48;

// Nothing if it lies outside the HUD's area.
std::optional<Point> dot_of(const Hud& hud, Vec3 position) {
    const auto place = hud.viewport.project(position);
    const Rect inner{hud.area.x + 6, hud.area.y + 6, hud.area.width - 12, hud.area.height - 12};
    return place && inner.contains(hud.pen.dot_at(*place)) ? std::optional(hud.pen.dot_at(*place)) : std::nullopt;
}

void draw_label(const Hud& hud, Point at, std::string_view text, PaletteIndex colour) {
    const std::string shown = hud.pen.fitted(text, hud.area.width / 5);
    const bool fits = at.x + 8 + hud.pen.width(shown) < hud.area.right();
    hud.pen.tag(at + Point{fits ? 8 : -7 - hud.pen.width(shown), -4}, shown, colour);
}

void draw_cluster(const Hud& hud, const Cluster& cluster) {
    const auto at = dot_of(hud, cluster.position);
    if (!at || cluster.ships < 4) return;
    const int radius = static_cast<int>(square_root(cluster.ships)) * hud.pen.size().height / 200 + 3;
    hud.pen.fill_ellipse(*at, {radius, radius}, {palette_index(team_ramp(cluster.team), 2), Blend::add});
    hud.pen.ellipse(*at, {radius, radius}, palette_index(team_ramp(cluster.team), 6));
}

void draw_ship(const Hud& hud, const Contact& ship, Point at, bool in_detail) {
    const Ramp ramp = team_ramp(ship.team);
    const Vec3 position = ship.pose.position;
    if (in_detail) {
        const Fixed reach = hud.viewport.camera().lens.view_height / 40;
        const auto foot = dot_of(hud, {position.x, {}, position.z});
        const auto ahead = dot_of(hud, position + forward_of(ship.pose.orientation) * reach);
        if (foot) hud.pen.line(*foot, at, palette_index(ramp, 4));
        if (ahead) hud.pen.line(at, *ahead, palette_index(ramp, 11));
    }
    hud.pen.emblem(at, (in_detail ? 3 : 2) - (hud.compact() ? 1 : 0), ship.team, ink::of(ship.team));
}

void draw_ring(const Hud& hud, const Contact* contact, std::string_view text, PaletteIndex colour) {
    const auto at = contact ? dot_of(hud, contact->pose.position) : std::nullopt;
    if (!at) return;
    hud.pen.ellipse(*at, {5, 5}, colour);
    draw_label(hud, *at, text, colour);
}

}  // namespace

void draw_map_symbols(const Hud& hud) {
    const Sight& sight = hud.sight;
    const auto ships = static_cast<std::size_t>(std::ranges::count(sight.contacts, ContactKind::ship, &Contact::kind));
    const bool in_detail = ships <= most_in_detail;
    if (!in_detail) {
        for (const Cluster& cluster : sight.battle) draw_cluster(hud, cluster);
    }
    for (const Contact& contact : sight.contacts) {
        const auto at = dot_of(hud, contact.pose.position);
        if (at && contact.kind == ContactKind::ship) draw_ship(hud, contact, *at, in_detail);
        if (at && contact.kind == ContactKind::generator) hud.pen.ellipse(*at, {2, 2}, palette_index(Ramp::cyan, 13));
    }
    for (const Contact& contact : sight.contacts) {
        if (contact.kind == ContactKind::core || contact.kind == ContactKind::beacon) {
            draw_ring(hud, &contact, kind_name(contact.kind), ink::of(contact.team));
        }
    }
    if (const Contact* const target = hud.target()) draw_ring(hud, target, name_of(sight, target->id), ink::notice);
    const EntityId subject = hud.vantage.subject;
    draw_ring(hud, find_contact(sight, subject), hud.is_own(subject) ? "YOU" : name_of(sight, subject), ink::white);

    hud.pen.text({hud.centre().x, hud.area.bottom() - Pen::line_height},
                 hud.pen.fitted(sight.rules->arena().title, hud.area.width * 2 / 5), ink::label, Align::centre);
}

}  // namespace farplane
