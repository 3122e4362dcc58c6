#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/hud/hud.hpp"

// A tilted disc in the ship's own plane, with the nose up the screen. Each contact stands on a stalk that shows how far
// above or below the plane it is.

namespace farplane::view {
namespace {

constexpr struct RadarStyle {
    Fixed range = 6000_fx;
    PerLayout most_blips{32, 14};

    // The radar is centred in a strip at the bottom of the HUD, and its radii are shares of the strip's height.
    PerLayout least_strip_height{48, 36};
    Fraction strip_height{3, 20};  // of the frame's, in the full layout
    Fraction radius_across{9, 10};
    Fraction radius_down{2, 5};
    Fraction diagonal{7, 10};      // sin 45 degrees, for the two lines that open ahead
    Fraction longest_stalk{3, 4};  // of the radius down

    render::Paint plate{render::palette_index(mesh::Ramp::grey, 6), render::Blend::dim};
    render::PaletteIndex grid_colour = render::palette_index(mesh::Ramp::steel, 4);
    render::PaletteIndex rim_colour = render::palette_index(mesh::Ramp::steel, 8);
    PerLayout enemy_radius{2, 1};
    int ally_radius = 1;
    int objective_radius = 2;
    int enemy_stalk_shade = 7;
    int ally_stalk_shade = 5;
    int ally_shade = 10;
} radar_style;

struct Blip {
    const sight::Contact* contact;
    std::uint64_t rank;  // the lowest are kept, and drawn on top
};

int radar_strip_height(const Hud& hud) {
    const int least = hud.pick(radar_style.least_strip_height);
    return hud.compact() ? least : std::max(least, radar_style.strip_height.of(hud.height()));
}

class Radar {
public:
    explicit Radar(const Hud& hud) : hud_(hud) {
        const int strip = radar_strip_height(hud);
        radii_ = {radar_style.radius_across.of(strip), radar_style.radius_down.of(strip)};
        centre_ = {hud.centre().x, hud.area.bottom() - strip / 2};
    }

    void draw_disc() const {
        const RadarStyle& style = radar_style;
        const ScaledCanvas& canvas = hud_.canvas;
        canvas.fill_ellipse(centre_, radii_, style.plate);
        canvas.ellipse(centre_, {radii_.width / 2, radii_.height / 2}, style.grid_colour);
        canvas.line(centre_ - render::Point{radii_.width, 0}, centre_ + render::Point{radii_.width, 0},
                    style.grid_colour);
        for (const int side : {-1, 1}) {
            const render::Point to_rim{side * style.diagonal.of(radii_.width), -style.diagonal.of(radii_.height)};
            canvas.line(centre_, centre_ + to_rim, style.grid_colour);
        }
        canvas.ellipse(centre_, radii_, style.rim_colour);
        canvas.dot(centre_, ink::white);
    }

    void draw_blip(const sight::Contact& contact) const {
        const RadarStyle& style = radar_style;

        // The square root spreads out what is near, and what is out of range sits on the rim.
        const Vec3 local = to_local(contact.pose.position, hud_.sight.own->pose);
        const Vec3 place = unit(local) * sqrt(inverse_lerp(length(local), 0_fx, style.range));
        const render::Point foot =
            centre_ + render::Point{(place.x * radii_.width).round(), -(place.z * radii_.height).round()};
        const render::Point head = foot - render::Point{0, (place.y * style.longest_stalk.of(radii_.height)).round()};

        const ScaledCanvas& canvas = hud_.canvas;
        const bool is_missile = contact.kind == sim::ContactKind::missile;
        const bool is_ally = are_allies(contact.team, hud_.own_team());
        const mesh::Ramp ramp = is_missile ? mesh::Ramp::yellow : team_ramp(contact.team);
        const int radius = is_ally ? style.ally_radius : hud_.pick(style.enemy_radius);
        canvas.line(foot, head,
                    render::palette_index(ramp, is_ally ? style.ally_stalk_shade : style.enemy_stalk_shade));
        if (is_missile) {
            canvas.fill({head.x - 1, head.y - 1, 2, 2}, hud_.blinking(ink::notice));
        } else if (sim::is_objective(contact.kind)) {
            canvas.circle(head, style.objective_radius, ink::of(contact.team));
        } else {
            const render::PaletteIndex colour =
                is_ally ? render::palette_index(ramp, style.ally_shade) : ink::of(contact.team);
            canvas.emblem(head, radius, contact.team, colour);
        }
        if (&contact == hud_.target()) canvas.outline(square_around(head, radius + 1), ink::white);
    }

private:
    const Hud& hud_;
    render::Size radii_;
    render::Point centre_;
};

// The target and an incoming missile come first, then what always shows, then the rest by range.
std::optional<std::uint64_t> radar_rank(const Hud& hud, const sight::Contact& contact, const sight::Contact* target) {
    const sight::OwnShip& own = *hud.sight.own;
    if (&contact == target || contact.id == own.status.incoming_missile) return 0;
    if (hud.is_own(contact.id)) return std::nullopt;
    switch (style_of(contact.kind).radar) {
    case RadarRule::always: return 1;
    case RadarRule::if_among_nearest: return length_squared_raw(contact.pose.position - own.pose.position);
    case RadarRule::never: break;
    }
    return std::nullopt;
}

// In the order to draw them.
std::vector<Blip> blips_of(const Hud& hud) {
    const sight::Contact* const target = hud.target();
    std::vector<Blip> blips;
    for (const sight::Contact& contact : hud.sight.contacts) {
        if (const auto rank = radar_rank(hud, contact, target)) blips.push_back({&contact, *rank});
    }
    const auto last = blips.begin() + std::min<std::ptrdiff_t>(std::ssize(blips), hud.pick(radar_style.most_blips));
    std::ranges::partial_sort(blips, last, {}, &Blip::rank);
    blips.erase(last, blips.end());
    std::ranges::reverse(blips);
    return blips;
}

}  // namespace

void draw_radar(const Hud& hud) {
    const Radar radar(hud);
    radar.draw_disc();
    for (const Blip& blip : blips_of(hud)) radar.draw_blip(*blip.contact);
}

}  // namespace farplane::view
