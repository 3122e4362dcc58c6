#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "client/view/contact_style.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/wording.hpp"

// A tilted disc in the ship's own plane, with the nose up the screen. Each contact stands on a stalk that shows how far
// above or below the plane it is. What is out of range sits on the rim, and has none.

namespace farplane::view {
namespace {

constexpr struct RadarStyle {
    PerLayout most_foes{16, 8};
    PerLayout most_allies{10, 4};

    // Of the radar's strip.
    Fraction radius_down{2, 5};
    Fraction diagonal{7, 10};      // sin 45 degrees, for the two lines that open ahead
    Fraction longest_stalk{3, 4};  // of the radius down

    render::Paint plate{render::palette_index(mesh::Ramp::grey, 4), render::Blend::dim};
    render::PaletteIndex grid_colour = render::palette_index(mesh::Ramp::steel, 4);
    render::PaletteIndex rim_colour = render::palette_index(mesh::Ramp::steel, 8);
    PerLayout blip_radius{2, 1};
    int ally_radius = 1;
    int objective_radius = 3;
    int stalk_shade = 6;
    int out_of_range_shade = 9;
} radar_style;

struct Blip {
    const sight::Contact* contact;
    std::uint64_t squared_range;
};

// In the order to draw them.
struct Blips {
    std::vector<Blip> allies;
    std::vector<Blip> foes;
    std::vector<Blip> vital;  // these show however many there are
};

class Radar {
public:
    explicit Radar(const Hud& hud)
        : hud_(hud),
          strip_(hud.instruments->radar),
          radii_{(strip_.width - 1) / 2, radar_style.radius_down.of(strip_.height)},
          centre_{hud.centre().x, strip_.y + radii_.height + 1},
          range_(hud.state.radar_zoom.range(hud.now)) {}

    void draw_disc() const {
        const RadarStyle& style = radar_style;
        const ScaledCanvas& canvas = hud_.canvas;
        canvas.fill_ellipse(centre_, radii_, style.plate);
        canvas.ellipse(centre_, {radii_.width / 2, radii_.height / 2}, style.grid_colour);
        canvas.fill({centre_.x - radii_.width, centre_.y, 2 * radii_.width, 1}, style.grid_colour);
        for (const int side : {-1, 1}) {
            const render::Point to_rim{side * style.diagonal.of(radii_.width), -style.diagonal.of(radii_.height)};
            canvas.line(centre_, centre_ + to_rim, style.grid_colour);
        }
        canvas.ellipse(centre_, radii_, style.rim_colour);
        canvas.dot(centre_, ink::white);

        const std::string range = range_text(hud_.state.radar_zoom.chosen());
        const int width = canvas.width(range) + 1;
        const render::Rect corner{strip_.right() - width, strip_.bottom() - ScaledCanvas::line_height, width,
                                  ScaledCanvas::line_height};
        if (!hud_.camera.in_cockpit) canvas.darken(corner, hud_style.plate_shade);
        canvas.text({corner.x + 1, corner.y}, range, ink::label);
    }

    void draw_blip(const Blip& blip, bool is_vital) const {
        const RadarStyle& style = radar_style;
        const ScaledCanvas& canvas = hud_.canvas;
        const sight::Contact& contact = *blip.contact;
        const bool in_range = blip.squared_range <= squared_raw(range_);
        const Vec3 local = to_local(contact.pose.position, hud_.sight.own->pose);
        const Vec3 place = in_range ? local / range_ : unit(Vec3{local.x, {}, local.z});
        const render::Point foot =
            centre_ + render::Point{(place.x * radii_.width).round(), -(place.z * radii_.height).round()};
        const int rise = (place.y * style.longest_stalk.of(radii_.height)).round();
        const render::Point head = foot - render::Point{0, rise};

        const Insignia insignia = hud_.insignia(contact);
        if (!in_range && !is_vital) {
            canvas.fill({head.x, head.y, 2, 2}, render::palette_index(insignia.ramp(), style.out_of_range_shade));
            return;
        }
        canvas.fill({foot.x, std::min(foot.y, head.y), 1, std::abs(rise) + 1},
                    render::palette_index(insignia.ramp(), style.stalk_shade));
        const int radius = insignia.emblem == Emblem::chevron ? style.ally_radius : hud_.pick(style.blip_radius);
        if (contact.kind == sim::ContactKind::missile) {
            canvas.fill(square_around(head, 1), hud_.blinking(ink::notice));
        } else if (sim::is_objective(contact.kind)) {
            canvas.outline(square_around(head, style.objective_radius), insignia.colour);
        } else {
            canvas.emblem(head, radius, insignia);
        }
        if (&contact == hud_.target()) canvas.outline(square_around(head, radius + 2), ink::white);
    }

private:
    const Hud& hud_;
    render::Rect strip_;
    render::Size radii_;
    render::Point centre_;
    Fixed range_;
};

// Farthest first, so that the nearest are drawn on top.
void keep_nearest(std::vector<Blip>& blips, int most) {
    const auto last = blips.begin() + std::min<std::ptrdiff_t>(std::ssize(blips), most);
    std::ranges::partial_sort(blips, last, {}, &Blip::squared_range);
    blips.erase(last, blips.end());
    std::ranges::reverse(blips);
}

Blips blips_of(const Hud& hud) {
    const sight::OwnShip& own = *hud.sight.own;
    const sight::Contact* const target = hud.target();
    Blips blips;
    for (const sight::Contact& contact : hud.sight.contacts) {
        const RadarRule rule = style_of(contact.kind).radar;
        const bool is_singled_out = &contact == target || contact.id == own.status.incoming_missile;
        if (rule == RadarRule::never && !is_singled_out) continue;
        const sight::Relation relation = sight::relation_of(hud.sight, contact);
        const Blip blip{&contact, length_squared_raw(contact.pose.position - own.pose.position)};
        if (is_singled_out || rule == RadarRule::always || relation == sight::Relation::wing) {
            blips.vital.push_back(blip);
        } else if (relation == sight::Relation::ally) {
            blips.allies.push_back(blip);
        } else if (relation != sight::Relation::own) {
            blips.foes.push_back(blip);
        }
    }
    keep_nearest(blips.allies, hud.pick(radar_style.most_allies));
    keep_nearest(blips.foes, hud.pick(radar_style.most_foes));
    return blips;
}

}  // namespace

void draw_radar(const Hud& hud) {
    hud.placer.reserve(hud.instruments->radar);
    const Radar radar(hud);
    radar.draw_disc();
    const Blips blips = blips_of(hud);
    for (const Blip& blip : blips.allies) radar.draw_blip(blip, false);
    for (const Blip& blip : blips.foes) radar.draw_blip(blip, false);
    for (const Blip& blip : blips.vital) radar.draw_blip(blip, true);
}

}  // namespace farplane::view
