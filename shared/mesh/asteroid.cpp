#include "shared/mesh/asteroid.hpp"

#include <map>
#include <utility>

#include "shared/math/random.hpp"

namespace farplane {
namespace {

constexpr Fixed lowest_ground = 0.7_fx;

Face triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) { return {.corners = {a, b, c}, .ramp = Ramp::rock}; }

// The corners of three golden rectangles. Any three that are mutual neighbours make a face.
MeshData icosahedron() {
    MeshData mesh;
    for (const Fixed a : {-1_fx, 1_fx}) {
        for (const Fixed b : {-1.618034_fx, 1.618034_fx}) {
            for (const Vec3 corner : {Vec3{{}, a, b}, Vec3{a, b, {}}, Vec3{b, {}, a}}) {
                mesh.vertices.push_back(unit(corner));
            }
        }
    }
    const auto& v = mesh.vertices;
    const auto neighbours = [&v](std::uint32_t i, std::uint32_t j) { return i != j && dot(v[i], v[j]) > 0_fx; };
    for (std::uint32_t a = 0; a < v.size(); ++a) {
        for (std::uint32_t b = a + 1; b < v.size(); ++b) {
            for (std::uint32_t c = a + 1; c < v.size(); ++c) {
                const bool outward = dot(cross(v[b] - v[a], v[c] - v[a]), v[a]) > 0_fx;
                if (outward && neighbours(a, b) && neighbours(b, c) && neighbours(c, a)) {
                    mesh.faces.push_back(triangle(a, b, c));
                }
            }
        }
    }
    return mesh;
}

void subdivide(MeshData& mesh) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> midpoints;
    const auto midpoint = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, added] = midpoints.emplace(std::minmax(a, b), mesh.vertices.size());
        if (added) mesh.vertices.push_back(unit(mesh.vertices[a] + mesh.vertices[b]));
        return entry->second;
    };
    for (const Face& face : std::exchange(mesh.faces, {})) {
        const auto [a, b, c, unused] = face.corners;
        const std::uint32_t ab = midpoint(a, b);
        const std::uint32_t bc = midpoint(b, c);
        const std::uint32_t ca = midpoint(c, a);
        mesh.faces.insert(mesh.faces.end(),
                          {triangle(a, ab, ca), triangle(b, bc, ab), triangle(c, ca, bc), triangle(ab, bc, ca)});
    }
}

// Height above the centre in each direction: waves for lumps, planes for fractures, and bowls for craters.
class Terrain {
public:
    explicit Terrain(std::uint64_t seed) {
        Random random(seed);
        for (int octave = 1; Wave& wave : waves_) {
            wave = {random.direction(), 70_deg + 9_deg * octave, random.angle(), 0.12_fx / (octave + 2)};
            ++octave;
        }
        for (Cut& cut : fractures_) cut = {random.direction(), random.between(0.76_fx, 0.9_fx)};
        for (Cut& cut : craters_) cut = {random.direction(), random.between(0.02_fx, 0.11_fx)};
    }

    [[nodiscard]] Fixed height(Vec3 direction) const {
        Fixed height = 0.95_fx;
        for (const Wave& wave : waves_) {
            height += wave.height * sin(wave.phase + wave.pitch * (dot(direction, wave.along) * 3));
        }
        for (const Cut& plane : fractures_) {
            const Fixed along = dot(direction, plane.toward);
            if (along * height > plane.size) height = plane.size / along;
        }
        for (const Cut& crater : craters_) {
            height -= std::max(0_fx, dot(direction, crater.toward) - (1_fx - crater.size)) * 1.3_fx;
        }
        return std::clamp(height, lowest_ground + 0.001_fx, 0.999_fx);
    }

private:
    struct Wave {
        Vec3 along;
        Angle pitch;
        Angle phase;
        Fixed height;
    };
    struct Cut {
        Vec3 toward;
        Fixed size;
    };

    std::array<Wave, 10> waves_;
    std::array<Cut, 6> fractures_;
    std::array<Cut, 9> craters_;
};

}  // namespace

MeshData make_sphere(int detail, Fixed radius) {
    MeshData mesh = icosahedron();
    for (int level = 0; level < detail; ++level) subdivide(mesh);
    for (Vec3& vertex : mesh.vertices) vertex = vertex * radius;
    return mesh;
}

MeshData make_asteroid(std::uint64_t seed, int detail, Fixed radius) {
    const Terrain terrain(seed);
    MeshData mesh = make_sphere(detail);
    for (Vec3& vertex : mesh.vertices) vertex = vertex * (terrain.height(vertex) * radius);
    return mesh;
}

}  // namespace farplane
