#include "client/tools/guides.hpp"

#include <utility>

namespace farplane::tools {
namespace {

constexpr int segments_in_a_circle = 48;
constexpr int guide_line_shade = 9;
constexpr int guide_mark_shade = 13;
constexpr int cross_arm = 3;  // in pixels, at scale 1

void add_guide_line(Vec3 from, Vec3 to, mesh::Ramp ramp, render::Scene& scene) {
    scene.lines.push_back(
        {.from = from, .to = to, .ramp = ramp, .from_shade = guide_line_shade, .to_shade = guide_line_shade});
}

// A circle in each plane of the axes.
void add_sphere_lines(const Guide& sphere, const Matrix& transform, render::Scene& scene) {
    for (const auto& axes : {std::pair(x_axis, y_axis), {y_axis, z_axis}, {z_axis, x_axis}}) {
        const auto point = [&](int step) {
            const Angle angle = Angle::from_degrees(Fixed::ratio(360 * step, segments_in_a_circle));
            const Vec3 outward = axes.first * to_fixed(cos(angle)) + axes.second * to_fixed(sin(angle));
            return (sphere.position + outward * sphere.radius) * transform;
        };
        for (int step = 0; step < segments_in_a_circle; ++step)
            add_guide_line(point(step), point(step + 1), sphere.ramp, scene);
    }
}

void draw_point_mark(const Guide& point, const render::ScreenPoint& place, const render::Canvas& canvas, int scale) {
    const render::PaletteIndex colour = render::palette_index(point.ramp, guide_mark_shade);
    const auto [x, y] = place.pixel();
    const int arm = cross_arm * scale;
    canvas.fill({x - arm, y - scale / 2, 2 * arm + 1, scale}, colour);
    canvas.fill({x - scale / 2, y - arm, scale, 2 * arm + 1}, colour);
    const double ring = point.radius.to_double() * place.pixels_per_unit.to_double();
    if (ring > arm && ring < canvas.size().width) {
        canvas.outline_ellipse({x, y}, {static_cast<int>(ring), static_cast<int>(ring)}, colour);
    }
}

}  // namespace

void add_guide_lines(std::span<const Guide> guides, const Matrix& transform, render::Scene& scene) {
    for (const Guide& guide : guides) {
        if (guide.shape == Guide::Shape::axis) add_guide_line({}, guide.position * transform, guide.ramp, scene);
        if (guide.shape == Guide::Shape::sphere) add_sphere_lines(guide, transform, scene);
    }
}

void draw_guide_marks(std::span<const Guide> guides, const Matrix& transform, const render::Camera& camera,
                      const render::Canvas& canvas, const render::Font& font, int scale) {
    const render::Viewport viewport(camera, canvas.size());
    for (const Guide& guide : guides) {
        const std::optional<render::ScreenPoint> place = viewport.project(guide.position * transform);
        if (!place) continue;
        if (guide.shape == Guide::Shape::point) draw_point_mark(guide, *place, canvas, scale);
        const render::Point label{place->pixel().x + (cross_arm + 1) * scale,
                                  place->pixel().y - render::Font::line_height * scale};
        font.draw(canvas, label, guide.label,
                  {.paint = render::palette_index(guide.ramp, guide_mark_shade), .scale = scale, .shadow = true});
    }
}

}  // namespace farplane::tools
