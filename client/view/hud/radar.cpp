#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"

// A tilted disc in the ship's own plane, with the nose up the screen. Each contact stands on a stalk that shows how far
// above or below the plane it is.

namespace farplane {
namespace {

constexpr Fixed radar_range = 6000_fx;

struct Blip {
    const Contact* contact;
    std::uint64_t remoteness;
};

class Radar {
public:
    explicit Radar(const Hud& hud)
        : hud_(hud),
          radii_{hud.console_height() * 9 / 10, hud.console_height() * 2 / 5},
          centre_{hud.centre().x, hud.area.bottom() - hud.console_height() / 2} {}

    void draw_disc() const {
        const Pen& pen = hud_.pen;
        const PaletteIndex faint = palette_index(Ramp::steel, 4);
        pen.fill_ellipse(centre_, radii_, {palette_index(Ramp::grey, 6), Blend::dim});
        pen.ellipse(centre_, {radii_.width / 2, radii_.height / 2}, faint);
        pen.line(centre_ - Point{radii_.width, 0}, centre_ + Point{radii_.width, 0}, faint);
        for (const int side : {-1, 1}) {
            pen.line(centre_, centre_ + Point{side * radii_.width * 7 / 10, -radii_.height * 7 / 10}, faint);
        }
        pen.ellipse(centre_, radii_, palette_index(Ramp::steel, 8));
        pen.fill({centre_.x, centre_.y, 1, 1}, ink::white);
    }

    void draw_blip(const Contact& contact) const {
        // The square root spreads out what is near, and what is out of range sits on the rim.
        const Vec3 local = to_local(contact.pose.position, hud_.sight.own->pose);
        const Vec3 place = unit(local) * sqrt(progress(length(local), 0_fx, radar_range));
        const Point foot = centre_ + Point{(place.x * radii_.width).round(), -(place.z * radii_.height).round()};
        const Point head = foot - Point{0, (place.y * (radii_.height * 3 / 4)).round()};

        const Pen& pen = hud_.pen;
        const Ramp ramp = contact.kind == ContactKind::missile ? Ramp::yellow : team_ramp(contact.team);
        const bool is_ally = are_allies(contact.team, hud_.own_team());
        const int radius = hud_.compact() || is_ally ? 1 : 2;
        pen.line(foot, head, palette_index(ramp, is_ally ? 5 : 7));
        if (contact.kind == ContactKind::missile) {
            pen.fill({head.x - 1, head.y - 1, 2, 2}, hud_.blinking(ink::notice));
        } else if (is_objective(contact.kind)) {
            pen.ellipse(head, {2, 2}, ink::of(contact.team));
        } else {
            pen.emblem(head, radius, contact.team, is_ally ? palette_index(ramp, 10) : ink::of(contact.team));
        }
        if (&contact == hud_.target())
            pen.outline({head.x - radius - 1, head.y - radius - 1, 2 * radius + 3, 2 * radius + 3}, ink::white);
    }

private:
    const Hud& hud_;
    Size radii_;
    Point centre_;
};

// Farthest first, so that the nearest are drawn on top. What matters most counts as nearest.
std::vector<Blip> blips_of(const Hud& hud) {
    const OwnShip& own = *hud.sight.own;
    std::vector<Blip> blips;
    for (const Contact& contact : hud.sight.contacts) {
        if (&contact == hud.target() || contact.id == own.condition.incoming_missile) {
            blips.push_back({&contact, 0});
        } else if (contact.kind == ContactKind::beacon || contact.kind == ContactKind::core) {
            blips.push_back({&contact, 1});
        } else if (contact.kind == ContactKind::ship && !hud.is_own(contact.id)) {
            blips.push_back({&contact, length_squared_raw(contact.pose.position - own.pose.position)});
        }
    }
    const std::size_t shown = std::min<std::size_t>(blips.size(), hud.compact() ? 14 : 32);
    std::ranges::partial_sort(blips, blips.begin() + static_cast<std::ptrdiff_t>(shown), {}, &Blip::remoteness);
    blips.resize(shown);
    std::ranges::reverse(blips);
    return blips;
}

}  // namespace

void draw_radar(const Hud& hud) {
    const Radar radar(hud);
    radar.draw_disc();
    for (const Blip& blip : blips_of(hud)) radar.draw_blip(*blip.contact);
}

}  // namespace farplane
