#include "client/view/cockpit.hpp"

#include <array>

namespace farplane::view {
namespace {

// The console's face is unlit and dark, for the gauges to be read against.
constexpr struct CockpitStyle {
    Fixed console_glow = 0.1_fx;
    Fixed extra_light = -0.08_fx;
} cockpit_style;

// A vertex is given by where it shows, from -1 to 1 across and up the screen, and by its depth.
struct CockpitVertex {
    Fixed across;
    Fixed up;
    Fixed depth;

    [[nodiscard]] Vec3 point(int side) const { return {across * depth * side, up * depth, depth}; }
};

// The vertices along one edge of a strip.
using EdgeRow = std::array<CockpitVertex, 4>;

// The right half of the console, from the middle outward: its far edge, the crest of its rim, and so on down.
constexpr std::array<EdgeRow, 5> console{{
    {{{0_fx, -0.61_fx, 9_fx}, {0.2_fx, -0.61_fx, 9_fx}, {0.34_fx, -0.76_fx, 8.4_fx}, {1.05_fx, -0.7_fx, 6.5_fx}}},
    {{{0_fx, -0.625_fx, 8_fx},
      {0.195_fx, -0.625_fx, 8_fx},
      {0.335_fx, -0.775_fx, 7.5_fx},
      {1.05_fx, -0.72_fx, 5.8_fx}}},
    {{{0_fx, -0.645_fx, 7.8_fx},
      {0.187_fx, -0.645_fx, 7.8_fx},
      {0.328_fx, -0.795_fx, 7.3_fx},
      {1.05_fx, -0.745_fx, 5.6_fx}}},
    {{{0_fx, -0.655_fx, 7.8_fx},
      {0.183_fx, -0.655_fx, 7.8_fx},
      {0.325_fx, -0.805_fx, 7.3_fx},
      {1.05_fx, -0.757_fx, 5.6_fx}}},
    {{{0_fx, -1.05_fx, 7.2_fx}, {0.17_fx, -1.05_fx, 7.2_fx}, {0.31_fx, -1.05_fx, 7_fx}, {1.05_fx, -1.05_fx, 5.2_fx}}},
}};

// The right strut, from its foot upward: its inner edge, its ridge and its outer edge.
constexpr std::array<EdgeRow, 3> strut{{
    {{{0.6_fx, -0.8_fx, 9.6_fx}, {0.8_fx, -0.1_fx, 8.6_fx}, {0.78_fx, 0.55_fx, 7.4_fx}, {0.56_fx, 1.05_fx, 6.4_fx}}},
    {{{0.62_fx, -0.8_fx, 9_fx}, {0.812_fx, -0.1_fx, 8_fx}, {0.793_fx, 0.555_fx, 6.9_fx}, {0.58_fx, 1.05_fx, 6_fx}}},
    {{{0.66_fx, -0.8_fx, 8.8_fx},
      {0.832_fx, -0.1_fx, 7.8_fx},
      {0.813_fx, 0.565_fx, 6.7_fx},
      {0.61_fx, 1.05_fx, 5.8_fx}}},
}};

// Joins two rows with triangles that face the eye, on both sides of the cockpit.
void add_strip(mesh::MeshData& mesh, const EdgeRow& first, const EdgeRow& second, mesh::Ramp ramp,
               mesh::Finish finish = mesh::Finish::matte) {
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
        if (dot(cross(b - a, c - a), a) > 0_fx) std::swap(b, c);
        const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), {a, b, c});
        mesh.faces.push_back({{next, next + 1, next + 2}, 3, ramp, finish});
    };
    for (const int side : {-1, 1}) {
        for (std::size_t i = 0; i + 1 < first.size(); ++i) {
            add(first[i].point(side), first[i + 1].point(side), second[i].point(side));
            add(second[i].point(side), first[i + 1].point(side), second[i + 1].point(side));
        }
    }
}

mesh::Mesh cockpit_mesh() {
    mesh::MeshData mesh;
    add_strip(mesh, console[0], console[1], mesh::Ramp::steel);
    add_strip(mesh, console[1], console[2], mesh::Ramp::grey);
    add_strip(mesh, console[2], console[3], mesh::Ramp::grey, mesh::Finish::team);
    add_strip(mesh, console[3], console[4], mesh::Ramp::steel, mesh::Finish::glow);
    add_strip(mesh, strut[0], strut[1], mesh::Ramp::steel);
    add_strip(mesh, strut[1], strut[2], mesh::Ramp::steel);
    return mesh::Mesh(std::move(mesh));
}

}  // namespace

Cockpit::Cockpit() : model_(cockpit_mesh()) {}

void Cockpit::add_to(render::Scene& scene, render::Size frame, mesh::Ramp livery) const {
    const render::Camera& camera = scene.camera;
    const render::Viewport viewport(camera, frame);
    const Fixed half_width = Fixed::ratio(std::int64_t{frame.width} * Fixed::one_raw / 2, viewport.focal_x_raw());
    const Fixed half_height = Fixed::ratio(std::int64_t{frame.height} * Fixed::one_raw / 2, viewport.focal_y_raw());
    const auto& [right, up, forward] = camera.basis;

    scene.objects.push_back(
        {.model = &model_,
         .transform = Matrix::from_axes(right * half_width, up * half_height, forward, camera.position),
         .team_ramp = livery,
         .glow = cockpit_style.console_glow,
         .extra_light = cockpit_style.extra_light,
         .faceted = true});
}

}  // namespace farplane::view
