#include "tests/client/render/test_scene.hpp"

#include <cmath>
#include <numbers>

#include "shared/mesh/asteroid.hpp"

namespace farplane::render {
namespace {

struct Real3 {
    double x = 0;
    double y = 0;
    double z = 0;

    friend Real3 operator+(Real3 a, Real3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Real3 operator-(Real3 a, Real3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Real3 operator*(Real3 a, double s) { return {a.x * s, a.y * s, a.z * s}; }
    friend double dot(Real3 a, Real3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Real3 cross(Real3 a, Real3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend Real3 unit(Real3 a) { return a * (1 / std::sqrt(dot(a, a))); }
};

Real3 real(Vec3 v) { return {v.x.to_double(), v.y.to_double(), v.z.to_double()}; }

Real3 placed(Vec3 local, const Matrix& m) {
    const Real3 p = real(local);
    return real(m.axis(0)) * p.x + real(m.axis(1)) * p.y + real(m.axis(2)) * p.z + real(m.origin());
}

double intensity_at(Real3 point, Real3 normal, const Scene& scene, const RenderOptions& options) {
    const Lighting& lighting = scene.lighting;
    const Real3 sun = real(lighting.sun.toward);
    const double cosine = std::max(0.0, dot(normal, sun));
    double sunlight = lighting.sun.intensity.to_double() * cosine;
    if (options.specular && cosine > 0) {
        const Real3 mirrored = normal * (2 * cosine) - sun;
        sunlight += lighting.specular.to_double() *
                    std::pow(std::max(0.0, dot(mirrored, unit(real(scene.camera.position) - point))), 16);
    }
    for (const Sphere& body : lighting.shadow_casters) {
        const Real3 to = real(body.centre) - point;
        const Real3 off_axis = cross(to, sun);
        if (options.shadows && dot(to, sun) > 0 && std::sqrt(dot(off_axis, off_axis)) < body.radius.to_double())
            sunlight = 0;
    }
    double sum = lighting.ambient.to_double() + sunlight;
    for (const PointLight& light : lighting.points) {
        const Real3 to = real(light.position) - point;
        sum += light.intensity.to_double() * std::max(0.0, dot(normal, unit(to))) /
               (1 + dot(to, to) / std::pow(light.half_distance.to_double(), 2));
    }
    return std::min(sum, 1.0);
}

struct TracedTriangle {
    std::array<Real3, 3> corners;
    Real3 normal;
    PaletteIndex colour;
};

void add_triangles(const mesh::Mesh& mesh, const Matrix& m, const Scene& scene, const RenderOptions& options,
                   std::vector<TracedTriangle>& triangles) {
    const double handedness = dot(cross(real(m.axis(0)), real(m.axis(1))), real(m.axis(2))) < 0 ? -1 : 1;
    for (const mesh::Face& face : mesh.faces()) {
        const auto corner = [&](std::size_t i) { return placed(mesh.vertices()[face.corners[i]], m); };
        const Real3 normal = unit(cross(corner(1) - corner(0), corner(2) - corner(0))) * handedness;
        Real3 centre;
        for (std::size_t i = 0; i < face.corner_count; ++i) centre = centre + corner(i) * (1.0 / face.corner_count);
        const auto shade = static_cast<int>(std::lround(15 * intensity_at(centre, normal, scene, options)));
        for (std::size_t i = 2; i < face.corner_count; ++i)
            triangles.push_back({{corner(0), corner(i - 1), corner(i)}, normal, palette_index(face.ramp, shade)});
    }
}

// The ray advances one unit of depth for each unit of its parameter.
PaletteIndex first_hit(Real3 from, Real3 along, const Lens& lens, const std::vector<TracedTriangle>& triangles) {
    double nearest = lens.far_plane;
    PaletteIndex colour = 0;
    for (const auto& [corners, normal, triangle_colour] : triangles) {
        const double closing = dot(normal, along);
        const double depth = dot(normal, corners[0] - from) / closing;
        if (closing >= 0 || depth < lens.near_plane.to_double() || depth >= nearest) continue;
        const Real3 hit = from + along * depth;
        const auto side = [&](Real3 a, Real3 b) { return dot(cross(b - a, hit - a), normal) > 0; };
        const bool first = side(corners[0], corners[1]);
        if (first != side(corners[1], corners[2]) || first != side(corners[2], corners[0])) continue;
        nearest = depth;
        colour = triangle_colour;
    }
    return colour;
}

}  // namespace

TestScene::TestScene(Random& random, Vec3 centre, Fixed spread, int count) {
    const auto somewhere = [&] { return centre + random.in_cube(spread); };
    scene.lighting = {.ambient = 0.15_fx, .sun = {random.direction(), 0.5_fx}};
    for (int i = 0; i < 4; ++i)
        scene.lighting.points.push_back({somewhere(), 0.4_fx, spread * random.between(0.1_fx, 1_fx)});
    for (int i = 0; i < count; ++i) {
        const auto stretch = [&] { return random.between(0.5_fx, 1.5_fx) * (random.chance(0.3_fx) ? -1 : 1); };
        const Matrix shape =
            i % 3 != 0 ? Matrix{}
                       : Matrix::scaling({stretch(), stretch(), stretch()}) * Matrix::shearing(0.4_fx, -0.3_fx, 0.2_fx);
        const Fixed size = spread * random.between(0.02_fx, 0.4_fx);
        const Matrix transform = shape * Matrix::placing({somewhere(), random.orientation()}, i % 2 == 0 ? size : 1_fx);
        add(i % 2 == 0 ? mesh::make_asteroid(random.next(), 1) : box_mesh({size, size / 2, size / 3}, mesh::Ramp::red),
            transform);
        if (i % 4 == 2) scene.lighting.shadow_casters.push_back({transform.origin(), size});
    }
}

Object& TestScene::add(mesh::MeshData data, const Matrix& transform) {
    const Model& model = models_.emplace_back(meshes_.emplace_back(std::move(data)));
    return scene.objects.emplace_back(Object{.model = &model, .transform = transform});
}

void TestScene::add_effects(Random& random, Vec3 centre, Fixed spread, int count) {
    const auto somewhere = [&] { return centre + random.in_cube(spread); };
    const auto size = [&] { return spread * random.between(0_fx, 0.2_fx); };
    for (int i = 0; i < count; ++i) {
        const auto blend = static_cast<Blend>(i % 4);
        scene.glows.push_back({somewhere(), size(), mesh::Ramp::fire, random.between(0_fx, 5_fx), 1_fx,
                               static_cast<Glow::Shape>(i % 2), size()});
        scene.lines.push_back({somewhere(), somewhere(), mesh::Ramp::green, 15, 0, size() / 16, blend, size()});
        scene.polygons.push_back({{somewhere(), somewhere(), somewhere()}, 3, mesh::Ramp::blue, {15, 0, 7}, blend});
    }
}

Framebuffer TestScene::draw(Size size, const RenderOptions& options) const {
    Framebuffer frame(size);
    Renderer().draw(scene, options, frame);
    return frame;
}

Framebuffer TestScene::trace(Size size, const RenderOptions& options) const {
    std::vector<TracedTriangle> triangles;
    for (std::size_t i = 0; i < meshes_.size(); ++i)
        add_triangles(meshes_[i], scene.objects[i].transform, scene, options, triangles);

    const auto& [position, basis, lens] = scene.camera;
    const bool parallel = lens.projection == Projection::parallel;
    const double view_height = parallel
                                   ? lens.view_height.to_double()
                                   : 2 * std::tan(lens.field_of_view.degrees().to_double() * std::numbers::pi / 360);
    const double per_row = view_height / size.height;
    Framebuffer frame(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const Real3 aside =
                real(basis.right) * ((x + 0.5 - size.width / 2.0) * per_row / lens.pixel_aspect.to_double()) +
                real(basis.up) * ((size.height / 2.0 - y - 0.5) * per_row);
            frame.row(y)[x] = parallel ? first_hit(real(position) + aside, real(basis.forward), lens, triangles)
                                       : first_hit(real(position), real(basis.forward) + aside, lens, triangles);
        }
    }
    return frame;
}

mesh::MeshData box_mesh(Vec3 half, mesh::Ramp ramp) {
    mesh::MeshData mesh;
    for (const int z : {-1, 1}) {
        for (const int y : {-1, 1}) {
            for (const int x : {-1, 1}) mesh.vertices.push_back({half.x * x, half.y * y, half.z * z});
        }
    }
    using Quad = std::array<std::uint32_t, 4>;
    for (const Quad& side : {Quad{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}})
        mesh.faces.push_back({side, 4, ramp});
    return mesh;
}

mesh::MeshData square_mesh(Fixed half, mesh::Ramp ramp, mesh::Finish finish) {
    return {{{-half, -half, {}}, {-half, half, {}}, {half, half, {}}, {half, -half, {}}},
            {{{0, 1, 2, 3}, 4, ramp, finish}}};
}

int count_covered(const Framebuffer& frame) {
    return static_cast<int>(std::ranges::count_if(frame.pixels(), [](PaletteIndex index) { return index != 0; }));
}

double percent_different(const Framebuffer& a, const Framebuffer& b) {
    int covered = 0;
    int different = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        covered += (a.pixels()[i] | b.pixels()[i]) != 0;
        different += std::abs(a.pixels()[i] - b.pixels()[i]) > 1;
    }
    return 100.0 * different / std::max(covered, 1);
}

}  // namespace farplane::render
