#include "tests/bench/frame/rival/scenes.hpp"

#include "shared/math/random.hpp"
#include "shared/mesh/asteroid.hpp"

namespace farplane::bench {
namespace {

constexpr int light_count = 7;

const render::Model* add_shape(SeededScene& seeded, mesh::MeshData data) {
    mesh::Mesh mesh(std::move(data));
    render::Model model(mesh);
    return &seeded.shapes.emplace_back(std::move(mesh), std::move(model)).model;
}

// A spindle with swept wings, of 2 * rings * sides triangles.
mesh::MeshData ship(std::uint32_t rings, std::uint32_t sides, Vec3 half_size) {
    mesh::MeshData mesh;
    for (std::uint32_t ring = 0; ring < rings; ++ring) {
        const Fixed along = Fixed::ratio(ring + 1, rings + 1);
        const Fixed girth = to_fixed(sin(180_deg * sqrt(along)));
        for (std::uint32_t side = 0; side < sides; ++side) {
            const Angle around = Angle::from_raw((std::int64_t{side} << 32) / sides);
            const bool wing = side % (sides / 2) == 0 && along < 0.5_fx;
            mesh.vertices.push_back({half_size.x * (wing ? girth : girth / 4) * cos(around),
                                     half_size.y * girth * sin(around), half_size.z * (along * 2 - 1_fx)});
        }
    }
    const std::uint32_t tail = rings * sides;
    mesh.vertices.insert(mesh.vertices.end(), {z_axis * -half_size.z, z_axis * half_size.z});
    for (std::uint32_t side = 0; side < sides; ++side) {
        const std::uint32_t next = (side + 1) % sides;
        mesh.faces.push_back({{tail, next, side}});
        mesh.faces.push_back({{tail + 1, tail - sides + side, tail - sides + next}});
        for (std::uint32_t ring = 0; ring + sides < tail; ring += sides) {
            mesh.faces.push_back({{ring + side, ring + next, ring + sides + next}});
            mesh.faces.push_back({{ring + side, ring + sides + next, ring + sides + side}});
        }
    }
    return mesh;
}

void add_box(mesh::MeshData& mesh, Vec3 centre, Vec3 half) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int corner = 0; corner < 8; ++corner) {
        mesh.vertices.push_back(
            centre + Vec3{corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, corner & 4 ? half.z : -half.z});
    }
    constexpr std::array<std::uint32_t, 4> sides[]{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                                   {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    for (const auto& [a, b, c, d] : sides) {
        mesh.faces.push_back({{first + a, first + b, first + c}});
        mesh.faces.push_back({{first + a, first + c, first + d}});
    }
}

SeededScene empty_space(std::string_view name) {
    SeededScene seeded(name);
    seeded.scene.lighting = {.ambient = 0.15_fx, .sun = {unit(Vec3{-0.5_fx, 0.6_fx, -0.62_fx}), 0.5_fx}};
    seeded.set_frame(0);
    return seeded;
}

void add_light(SeededScene& seeded, Vec3 position) {
    seeded.scene.lighting.points.push_back({position, 0.2_fx, 200_fx});
}

// Strews things ahead of the camera, in a cone about half as wide again as its view.
class Strewer {
public:
    Strewer(SeededScene& seeded, std::uint64_t seed) : seeded_(seeded), random_(seed) {
        capital_ = add_shape(seeded, ship(32, 32, {110_fx, 62_fx, 300_fx}));
        fighters_ = {add_shape(seeded, ship(8, 8, {12_fx, 3_fx, 12_fx})),
                     add_shape(seeded, ship(10, 10, {12_fx, 2_fx, 15_fx}))};
        for (const int radius : {9, 13, 17, 22, 27, 33, 44, 54}) {
            rocks_.push_back(
                add_shape(seeded, mesh::make_asteroid(random_.next(), radius < 25 ? 1 : 2, Fixed::from_int(radius))));
        }
    }

    void capitals(int count, Fixed nearest, Fixed farthest) { strew({&capital_, 1}, count, nearest, farthest); }
    void fighters(int count, Fixed nearest, Fixed farthest) { strew(fighters_, count, nearest, farthest); }
    void rocks(int count, Fixed nearest, Fixed farthest) { strew(rocks_, count, nearest, farthest); }
    void lights(Fixed nearest, Fixed farthest) {
        for (int i = 0; i < light_count; ++i) add_light(seeded_, somewhere(nearest, farthest));
    }

private:
    Vec3 somewhere(Fixed nearest, Fixed farthest) {
        const EulerAngles bearing{.pitch = 34_deg * random_.between(-1_fx, 1_fx),
                                  .yaw = 60_deg * random_.between(-1_fx, 1_fx)};
        return forward_of(Quat::from_angles(bearing)) * random_.between(nearest, farthest);
    }

    void strew(std::span<const render::Model* const> models, int count, Fixed nearest, Fixed farthest) {
        for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
            const Pose pose{somewhere(nearest, farthest), random_.orientation()};
            seeded_.scene.objects.push_back(
                {.model = models[i % models.size()], .transform = Matrix::placing(pose), .ramp = mesh::Ramp::grey});
        }
    }

    SeededScene& seeded_;
    Random random_;
    const render::Model* capital_;
    std::vector<const render::Model*> fighters_;
    std::vector<const render::Model*> rocks_;
};

}  // namespace

void SeededScene::set_frame(int frame) {
    scene.camera = render::Camera::looking_at({}, {40_fx, 10_fx, 1000_fx}, y_axis, 0.25_deg * (frame % 32) - 6_deg,
                                              {.far_plane = 20000});
}

SeededScene dogfight(std::uint64_t seed) {
    SeededScene seeded = empty_space("dogfight");
    Strewer strewer(seeded, seed);
    strewer.capitals(1, 850_fx, 950_fx);
    strewer.fighters(8, 40_fx, 120_fx);
    strewer.fighters(55, 120_fx, 1500_fx);
    strewer.rocks(200, 120_fx, 3000_fx);
    strewer.lights(80_fx, 750_fx);
    return seeded;
}

SeededScene armada(std::uint64_t seed) {
    SeededScene seeded = empty_space("armada");
    Strewer strewer(seeded, seed);
    strewer.capitals(8, 3500_fx, 8500_fx);
    strewer.fighters(1016, 500_fx, 8000_fx);
    strewer.rocks(2000, 800_fx, 12000_fx);
    strewer.lights(1300_fx, 3500_fx);
    return seeded;
}

SeededScene hull(std::uint64_t seed) {
    SeededScene seeded = empty_space("hull");
    Random random(seed);
    mesh::MeshData corridor;
    add_box(corridor, z_axis * -410_fx, {80_fx, 60_fx, 10_fx});
    for (const int side : {-1, 1}) {
        add_box(corridor, y_axis * (50 * side), {70_fx, 10_fx, 400_fx});
        add_box(corridor, x_axis * (70 * side), {10_fx, 60_fx, 400_fx});
    }
    for (int box = 0; box < 162; ++box) {
        const int side = box % 2 * 2 - 1;
        Vec3 centre{random.between(-60_fx, 60_fx), random.between(-40_fx, 40_fx), random.between(-380_fx, 380_fx)};
        box % 4 < 2 ? centre.x = 60_fx * side : centre.y = 40_fx * side;
        add_box(corridor, centre,
                {random.between(8_fx, 24_fx), random.between(10_fx, 22_fx), random.between(7_fx, 24_fx)});
    }
    seeded.scene.objects.push_back(
        {.model = add_shape(seeded, corridor), .transform = Matrix::translation({0_fx, -10_fx, 330_fx})});
    for (int i = 0; i < light_count; ++i)
        add_light(seeded, {random.between(-25_fx, 25_fx), random.between(-22_fx, 0_fx), 110_fx * i});
    return seeded;
}

}  // namespace farplane::bench
