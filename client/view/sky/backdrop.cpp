#include "client/view/sky/backdrop.hpp"

#include <array>
#include <bit>

#include "client/view/sky/bodies.hpp"
#include "client/view/style.hpp"

namespace farplane::view {
namespace {

constexpr struct StarStyle {
    int count = 4500;
    std::size_t shown_per_row = 9;  // of the frame, so that a small one is not crowded
    std::array<mesh::Ramp, 5> ramps{mesh::Ramp::grey, mesh::Ramp::grey, mesh::Ramp::steel, mesh::Ramp::steel,
                                    mesh::Ramp::sand};

    // One star in so many is pulled a share of the way to the galaxy's plane.
    int one_in_plane_of = 3;
    Fixed pull_to_plane = 0.8_fx;

    // Most stars are spread evenly over a few dim shades, and a rare one is much brighter.
    int dimmest_shade = 3;
    int common_shades = 4;
    int rare_shades = 8;
    int spikes_from_shade = 14;
    int spike_shade = 3;

    // A star is one pixel wide, and gains another for each so many rows of the frame, a little early.
    int rows_per_pixel = 540;
    int rows_early = 180;
} star_style;

// One of the sun's reflections in the lens: a faint polygon on the line through the sun and the frame's centre.
struct LensGhost {
    Fixed place;  // 1 is at the sun, and 0 at the centre of the frame
    int radius;   // in thousandths of the frame's height
    mesh::Ramp ramp;
};

constexpr struct LensFlareStyle {
    std::array<LensGhost, 5> ghosts{{{0.62_fx, 16, mesh::Ramp::fire},
                                     {0.36_fx, 34, mesh::Ramp::sand},
                                     {-0.3_fx, 12, mesh::Ramp::cyan},
                                     {-0.55_fx, 48, mesh::Ramp::blue},
                                     {-0.95_fx, 26, mesh::Ramp::violet}}};
    std::size_t sides = 6;
    Angle tilt = 10_deg;
    int shade = 1;
} lens_flare_style;

int star_size(render::Size frame) {
    return std::max(1, (frame.height + star_style.rows_early) / star_style.rows_per_pixel);
}

int random_star_shade(Random& random) {
    const Fixed rank = random.between(0_fx, 1_fx);
    const Fixed fourth_power = rank * rank * rank * rank;
    const Fixed rarity = fourth_power * fourth_power * fourth_power;
    return star_style.dimmest_shade + (rank * star_style.common_shades + rarity * star_style.rare_shades).round();
}

// About 70 samples down the frame, which is nearly one to each of the nebula's texels.
int gradient_cell_for(render::Size frame) {
    constexpr int most_samples_down = 90;
    const auto cell = static_cast<int>(std::bit_ceil(static_cast<unsigned>(frame.height / most_samples_down)));
    return std::clamp(cell, render::DitheredGradient::smallest_cell, render::DitheredGradient::largest_cell);
}

}  // namespace

// The planet takes about as long to bake as all the rest, so it has a thread of its own.
Backdrop::Backdrop(const sim::Sky& sky)
    : Backdrop(sky, sky.planet_radius > Angle{} ? std::async(std::launch::async, make_planet, sky)
                                                : std::future<Billboard>()) {}

Backdrop::Backdrop(const sim::Sky& sky, std::future<Billboard> planet)
    : nebula_(sky), toward_sun_(unit(sky.toward_sun)), sun_(make_sun(sky)) {
    const StarStyle& style = star_style;
    const Vec3 pole = galactic_pole(sky);
    Random random(sky.seed);
    for (int i = 0; i < style.count; ++i) {
        Vec3 direction = random.direction();
        if (i % style.one_in_plane_of == 0) {
            direction = unit(direction - pole * (dot(direction, pole) * style.pull_to_plane));
        }
        const int shade = random_star_shade(random);
        const mesh::Ramp ramp = style.ramps.at(random.below(star_style.ramps.size()));
        stars_.push_back({direction, render::palette_index(ramp, shade), {}});
    }
    if (planet.valid()) planet_ = planet.get();
}

void Backdrop::prepare(const render::Viewport& viewport) {
    const render::Size size = viewport.size();
    if (!viewport_ || viewport_->size() != size) {
        gradient_ = render::DitheredGradient(size, gradient_cell_for(size), mesh::Ramp::nebula, mesh::Ramp::haze);
    }
    viewport_ = viewport;
    nebula_.sample(viewport, gradient_);

    const std::size_t shown = std::min(stars_.size(), static_cast<std::size_t>(size.height) * star_style.shown_per_row);

    // Projecting takes three long divisions, so first drop what is farther from the middle than the frame's corners.
    const Vec3 ahead = viewport.camera().basis.forward;
    constexpr Fixed rounding_margin = 0.001_fx;
    const Vec3 past_corner = viewport.direction_through(-2_fx, -2_fx);
    const Fixed least_cosine = dot(past_corner, ahead) - rounding_margin;
    stars_in_view_.clear();
    for (const Star& star : std::span(stars_).first(shown)) {
        if (dot(star.direction, ahead) < least_cosine) continue;
        const auto place = viewport.project_direction(star.direction);
        if (place && render::Rect{0, 0, size.width, size.height}.contains(place->pixel())) {
            stars_in_view_.push_back({star.direction, star.colour, place->pixel()});
        }
    }
}

void Backdrop::paint(const render::Canvas& canvas) const {
    gradient_.paint(canvas);
    const int reach = 3 * star_size(canvas.size());  // with its spikes
    for (const Star& star : stars_in_view_) {
        if (star.pixel.y + reach >= canvas.clip().y && star.pixel.y - reach < canvas.clip().bottom()) {
            paint_star(canvas, star);
        }
    }
    sun_.paint(*viewport_, canvas);
    if (planet_) planet_->paint(*viewport_, canvas);
}

void Backdrop::paint_star(const render::Canvas& canvas, const Star& star) const {
    const int size = star_size(canvas.size());
    const auto [x, y] = star.pixel;
    canvas.fill({x, y, size, size}, {star.colour, render::Blend::add});
    if (render::shade_of(star.colour) < star_style.spikes_from_shade) return;
    const render::Paint spike{render::palette_index(render::ramp_of(star.colour), star_style.spike_shade),
                              render::Blend::add};
    canvas.fill({x - size, y, 3 * size, size}, spike);
    canvas.fill({x, y - size, size, 3 * size}, spike);
}

void Backdrop::paint_lens_flare(const render::Canvas& canvas) const {
    const auto sun = viewport_->project_direction(toward_sun_);
    if (!sun || !canvas.clip().contains(sun->pixel())) return;

    // The sun's disc is pure white, so any other colour at its centre means that something hides it.
    const render::Point at = sun->pixel();
    if (canvas.row(at.y)[at.x] != render::palette_index(mesh::Ramp::grey, render::brightest_shade)) return;

    const render::Size size = canvas.size();
    const render::Point centre{size.width / 2, size.height / 2};
    for (const LensGhost& ghost : lens_flare_style.ghosts) {
        const render::Point middle{centre.x + (ghost.place * (at.x - centre.x)).round(),
                                   centre.y + (ghost.place * (at.y - centre.y)).round()};
        const Fixed radius = Fixed::ratio(ghost.radius * size.height, 1000);
        std::array<render::Point, lens_flare_style.sides> corners;
        for (int i = 0; render::Point& corner : corners) {
            const Angle angle = part_of_turn(i++, corners.size()) + lens_flare_style.tilt;
            corner = middle + render::Point{(radius * viewport_->camera().lens.pixel_aspect * cos(angle)).round(),
                                            (radius * sin(angle)).round()};
        }
        canvas.fill_polygon(corners, {render::palette_index(ghost.ramp, lens_flare_style.shade), render::Blend::add});
    }
}

}  // namespace farplane::view
