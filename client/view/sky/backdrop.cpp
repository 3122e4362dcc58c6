#include "client/view/sky/backdrop.hpp"

#include <array>
#include <bit>

#include "client/view/motion.hpp"
#include "client/view/sky/bodies.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

constexpr int star_count = 4500;
constexpr int sparkling_shade = 14;

struct Reflection {
    Fixed place;  // 1 is at the sun, and 0 at the centre of the frame
    int radius;   // in thousandths of the frame's height
    Ramp ramp;
};

constexpr std::array<Reflection, 5> reflections{{{0.62_fx, 16, Ramp::fire},
                                                 {0.36_fx, 34, Ramp::sand},
                                                 {-0.3_fx, 12, Ramp::cyan},
                                                 {-0.55_fx, 48, Ramp::blue},
                                                 {-0.95_fx, 26, Ramp::violet}}};

// About 70 samples down the frame, which is nearly one to each of the nebula's texels.
int wash_cell_for(Size frame) {
    return std::clamp(static_cast<int>(std::bit_ceil(static_cast<unsigned>(frame.height / 90))), 4, 64);
}

}  // namespace

// The planet takes about as long to bake as all the rest, so it has a thread of its own.
Backdrop::Backdrop(const Sky& sky)
    : Backdrop(sky, sky.planet_radius > Angle{} ? std::async(std::launch::async, make_planet, sky)
                                                : std::future<Billboard>()) {}

Backdrop::Backdrop(const Sky& sky, std::future<Billboard> planet)
    : nebula_(sky), toward_sun_(unit(sky.toward_sun)), sun_(make_sun(sky)) {
    constexpr std::array tints{Ramp::grey, Ramp::grey, Ramp::steel, Ramp::steel, Ramp::sand};
    const Vec3 pole = galactic_pole(sky);
    Random random(sky.seed);
    for (int i = 0; i < star_count; ++i) {
        Vec3 direction = random.direction();
        if (i % 3 == 0) direction = unit(direction - pole * (dot(direction, pole) * 0.8_fx));
        const Fixed luck = random.between(0_fx, 1_fx);
        const Fixed rare = luck * luck * luck * luck;
        const int shade = 3 + (luck * 4 + rare * rare * rare * 8).round();
        stars_.push_back({direction, palette_index(tints.at(random.below(tints.size())), shade), {}});
    }
    if (planet.valid()) planet_ = planet.get();
}

void Backdrop::aim(const Viewport& viewport) {
    const Size size = viewport.size();
    if (!viewport_ || viewport_->size() != size) wash_ = Wash(size, wash_cell_for(size), Ramp::nebula, Ramp::haze);
    viewport_ = viewport;
    nebula_.sample(viewport, wash_);

    // A small frame has room for fewer.
    const std::size_t shown = std::min(stars_.size(), static_cast<std::size_t>(size.height) * 9);
    // Projecting takes three long divisions, so first drop what is farther from the middle than the frame's corners.
    const Vec3 ahead = viewport.camera().basis.forward;
    const Fixed least_cosine = dot(viewport.direction_through(-2_fx, -2_fx), ahead) - 0.001_fx;
    stars_in_view_.clear();
    for (const Star& star : std::span(stars_).first(shown)) {
        if (dot(star.direction, ahead) < least_cosine) continue;
        const auto place = viewport.project_direction(star.direction);
        if (place && Rect{0, 0, size.width, size.height}.contains(place->pixel())) {
            stars_in_view_.push_back({star.direction, star.colour, place->pixel()});
        }
    }
}

void Backdrop::paint(const Canvas& canvas) const {
    wash_.paint(canvas);
    const int reach = 3 * grain_of(canvas.size());
    for (const Star& star : stars_in_view_) {
        if (star.pixel.y + reach >= canvas.clip().y && star.pixel.y - reach < canvas.clip().bottom()) {
            paint_star(canvas, star);
        }
    }
    sun_.paint(*viewport_, canvas);
    if (planet_) planet_->paint(*viewport_, canvas);
}

void Backdrop::paint_star(const Canvas& canvas, const Star& star) const {
    const int grain = grain_of(canvas.size());
    const auto [x, y] = star.pixel;
    canvas.fill({x, y, grain, grain}, {star.colour, Blend::add});
    if (shade_of(star.colour) < sparkling_shade) return;
    const Paint spike{palette_index(ramp_of(star.colour), 3), Blend::add};
    canvas.fill({x - grain, y, 3 * grain, grain}, spike);
    canvas.fill({x, y - grain, grain, 3 * grain}, spike);
}

void Backdrop::add_flare(const Canvas& canvas) const {
    const auto sun = viewport_->project_direction(toward_sun_);
    if (!sun || !canvas.clip().contains(sun->pixel())) return;

    // Only the disc is pure white there: anything else stands in front of it.
    const Point at = sun->pixel();
    if (canvas.row(at.y)[at.x] != palette_index(Ramp::grey, brightest_shade)) return;

    const Size size = canvas.size();
    const Point centre{size.width / 2, size.height / 2};
    for (const Reflection& reflection : reflections) {
        const Point middle{centre.x + (reflection.place * (at.x - centre.x)).round(),
                           centre.y + (reflection.place * (at.y - centre.y)).round()};
        const Fixed radius = Fixed::ratio(reflection.radius * size.height, 1000);
        std::array<Point, 6> corners;
        for (int i = 0; Point& corner : corners) {
            const Angle angle = part_of_turn(i++, corners.size()) + 10_deg;
            corner = middle + Point{(radius * viewport_->camera().lens.pixel_aspect * cos(angle)).round(),
                                    (radius * sin(angle)).round()};
        }
        canvas.fill_polygon(corners, {palette_index(reflection.ramp, 1), Blend::add});
    }
}

}  // namespace farplane
