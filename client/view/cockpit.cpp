#include "client/view/cockpit.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "client/view/hud/hud.hpp"

namespace farplane::view {
namespace {

constexpr struct CockpitStyle {
    // The console's face is unlit and dark, for the gauges to be read against.
    Fixed console_glow = 0.14_fx;
    Fixed extra_light = -0.08_fx;
    PerLayout margin{5, 2};  // in dots, round each instrument
    Fixed past_the_edge = 1.05_fx;

    // From the console's face up to the far side of its rim: how high each line is, in rims, and how deep.
    Fixed face_depth = 6_fx;
    Fixed stripe_height = 0.25_fx;
    Fixed crest_height = 0.7_fx;
    Fixed crest_depth = 6.1_fx;
    Fixed far_depth = 6.7_fx;

    // The struts are behind the console. Each has a ridge that stands out by so many of its half-widths.
    Fixed strut_depth = 8.5_fx;
    Fixed ridge_rise = 6_fx;
} cockpit_style;

// Points along the right half of the screen, each at one depth.
struct CockpitLine {
    std::vector<CanopyPoint> points;
    Fixed depth;

    [[nodiscard]] Vec3 vertex(std::size_t i, int side) const {
        return {points[i].across * depth * side, points[i].up * depth, depth};
    }
};

// Joins two lines with triangles that face the eye, on both sides of the cockpit.
void add_strip(mesh::MeshData& mesh, const CockpitLine& first, const CockpitLine& second, mesh::Ramp ramp,
               mesh::Finish finish = mesh::Finish::matte) {
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        const Fixed facing = dot(cross(b - a, c - a), a);
        if (facing == 0_fx) return;
        if (facing > 0_fx) std::swap(b, c);
        const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
        mesh.faces.push_back({{next, next + 1, next + 2}, 3, ramp, finish});
    };
    for (const int side : {-1, 1}) {
        for (std::size_t i = 0; i + 1 < first.points.size(); ++i) {
            add(first.vertex(i, side), first.vertex(i + 1, side), second.vertex(i, side));
            add(second.vertex(i, side), first.vertex(i + 1, side), second.vertex(i + 1, side));
        }
    }
}

// A line beside another, to the left of the way that it runs. `aspect` is the screen's width over its height.
std::vector<CanopyPoint> offset_line(std::span<const CanopyPoint> line, Fixed offset, Fixed aspect) {
    const auto direction = [&](std::size_t from, std::size_t to) {
        return unit(Vec3{(line[to].across - line[from].across) * aspect, line[to].up - line[from].up, {}});
    };
    std::vector<CanopyPoint> beside;
    for (std::size_t i = 0; i < line.size(); ++i) {
        Vec3 along;
        if (i > 0) along += direction(i - 1, i);
        if (i + 1 < line.size()) along += direction(i, i + 1);
        along = unit(along);
        beside.push_back({line[i].across - along.y * offset / aspect, line[i].up + along.x * offset});
    }
    return beside;
}

// The top of the console's face in dots, from the middle of the screen to beyond its right edge.
std::vector<render::Point> skyline_of(const Hud& hud, const ConsoleShape& shape) {
    const int margin = hud.pick(cockpit_style.margin);
    const render::Rect radar = padded(hud.instruments->radar, margin);
    const render::Rect bank = padded(hud.instruments->weapon_bank, margin);
    const auto above = [&](int y, Fraction rise) { return y - rise.of(bank.height); };

    const int crown = above(radar.y, shape.crown);
    std::vector<render::Point> skyline{
        {hud.centre().x, crown}, {radar.right() - radar.width / 5, crown}, {radar.right(), radar.y}};

    // A valley's sides are a third of its width each, and it is no deeper than it is wide.
    const int gap = bank.x - radar.right();
    const int lower = std::max(radar.y, bank.y);
    const int valley = std::min(above(lower, shape.valley), lower + gap);
    if (gap > 2 * margin)
        skyline.insert(skyline.end(), {{radar.right() + gap / 3, valley}, {bank.x - gap / 3, valley}});

    const int edge = (cockpit_style.past_the_edge * hud.centre().x).round() + hud.centre().x;
    const int outer = above(bank.y, shape.slant);
    const int flank = std::min(above(bank.y, shape.flank), outer + edge - bank.right());
    skyline.insert(skyline.end(),
                   {{std::max(bank.x, radar.right() + 1), bank.y}, {bank.right(), outer}, {edge, flank}});
    return skyline;
}

void add_console(mesh::MeshData& mesh, const Hud& hud, const CockpitDesign& design, Fixed aspect) {
    const CockpitStyle& style = cockpit_style;
    const render::Size frame = hud.viewport.size();
    const int scale = hud.canvas.pixels_per_dot();
    CockpitLine top{.depth = style.face_depth};
    CockpitLine foot{.depth = style.face_depth};
    for (const render::Point corner : skyline_of(hud, design.console)) {
        const Fixed across = Fixed::ratio(2 * (corner.x - hud.centre().x) * scale, frame.width);
        const Fixed up = Fixed::ratio(frame.height - 2 * corner.y * scale, frame.height);
        top.points.push_back({across, up});
        foot.points.push_back({across, std::min(up, -style.past_the_edge)});
    }
    const auto rim_line = [&](Fixed height, Fixed depth) {
        return CockpitLine{offset_line(top.points, design.console.rim * height, aspect), depth};
    };
    const CockpitLine stripe = rim_line(style.stripe_height, style.face_depth);
    const CockpitLine crest = rim_line(style.crest_height, style.crest_depth);
    add_strip(mesh, foot, top, design.metal, mesh::Finish::glow);
    add_strip(mesh, top, stripe, mesh::Ramp::grey, mesh::Finish::team);
    add_strip(mesh, stripe, crest, design.metal);
    add_strip(mesh, crest, rim_line(1_fx, style.far_depth), design.metal);
}

void add_strut(mesh::MeshData& mesh, const Strut& strut, mesh::Ramp metal, Fixed aspect) {
    const CockpitStyle& style = cockpit_style;
    const CockpitLine ridge{{strut.points.begin(), strut.points.end()},
                            style.strut_depth - strut.half_width * style.ridge_rise};
    for (const int side : {-1, 1}) {
        add_strip(mesh, ridge, {offset_line(strut.points, strut.half_width * side, aspect), style.strut_depth}, metal);
    }
}

mesh::Mesh cockpit_mesh(const Hud& hud, const CockpitDesign& design) {
    const Fixed aspect = Fixed::ratio(hud.viewport.size().width, hud.viewport.size().height);
    mesh::MeshData mesh;
    add_console(mesh, hud, design, aspect);
    for (const Strut& strut : design.struts) add_strut(mesh, strut, design.metal, aspect);
    return mesh::Mesh(std::move(mesh));
}

}  // namespace

void Cockpit::add_to(render::Scene& scene, const Hud& hud, mesh::Ramp livery) {
    const render::Viewport& viewport = hud.viewport;
    const render::Size frame = viewport.size();
    const Fit fit{.design = &cockpit_design_of(hud.content(), hud.sight.own->status.ship_class),
                  .instruments = *hud.instruments,
                  .frame = frame,
                  .pixels_per_dot = hud.canvas.pixels_per_dot()};
    if (std::exchange(fit_, fit) != fit) model_.emplace(cockpit_mesh(hud, *fit.design));

    const Fixed half_width = Fixed::ratio(std::int64_t{frame.width} * Fixed::one_raw / 2, viewport.focal_x_raw());
    const Fixed half_height = Fixed::ratio(std::int64_t{frame.height} * Fixed::one_raw / 2, viewport.focal_y_raw());
    const auto& [right, up, forward] = scene.camera.basis;
    scene.objects.push_back(
        {.model = &*model_,
         .transform = Matrix::from_axes(right * half_width, up * half_height, forward, scene.camera.position),
         .team_ramp = livery,
         .glow = cockpit_style.console_glow,
         .extra_light = cockpit_style.extra_light,
         .faceted = true});
}

}  // namespace farplane::view
