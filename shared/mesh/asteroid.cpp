#include "shared/mesh/asteroid.hpp"

#include <map>
#include <utility>

#include "shared/math/random.hpp"

namespace farplane::mesh {
namespace {

constexpr Fixed golden_ratio = 1.618034_fx;

Face triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) { return {.corners = {a, b, c}, .ramp = Ramp::rock}; }

// The corners of three golden rectangles. Any three that are mutual neighbours make a face.
MeshData icosahedron() {
    MeshData mesh;
    for (const Fixed a : {-1_fx, 1_fx}) {
        for (const Fixed b : {-golden_ratio, golden_ratio}) {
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

// Cuts each triangle into four, and lifts the new vertices onto the unit sphere.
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

// Height above the centre in each direction, for a rock of radius 1: waves for lumps, planes for fractures, and bowls
// for craters.
class AsteroidSurface {
public:
    explicit AsteroidSurface(std::uint64_t seed) {
        Random random(seed);
        for (int octave = 1; Wave& wave : waves_) {
            wave.direction = random.direction();
            wave.frequency = base_frequency + frequency_per_octave * octave;
            wave.phase = random.angle();
            wave.amplitude = amplitude_scale / (octave + amplitude_offset);
            ++octave;
        }
        for (Fracture& fracture : fractures_) {
            fracture.normal = random.direction();
            fracture.distance = random.between(nearest_fracture, farthest_fracture);
        }
        for (Crater& crater : craters_) {
            crater.centre = random.direction();
            crater.rim_cosine = 1_fx - random.between(smallest_crater, largest_crater);
        }
    }

    [[nodiscard]] Fixed height(Vec3 direction) const {
        Fixed height = mean_height;
        for (const Wave& wave : waves_) {
            const Fixed along = dot(direction, wave.direction) * wave_units_per_radius;
            height += wave.amplitude * sin(wave.phase + wave.frequency * along);
        }
        for (const Fracture& fracture : fractures_) {
            const Fixed along = dot(direction, fracture.normal);
            if (along * height > fracture.distance) height = fracture.distance / along;
        }
        for (const Crater& crater : craters_) {
            const Fixed past_rim = dot(direction, crater.centre) - crater.rim_cosine;
            height -= std::max(0_fx, past_rim) * crater_steepness;
        }
        return std::clamp(height, lowest_height + rounding_margin, highest_height);
    }

private:
    static constexpr Fixed mean_height = 0.95_fx;
    static constexpr Fixed lowest_height = 0.7_fx;
    static constexpr Fixed highest_height = 0.999_fx;
    static constexpr Fixed rounding_margin = 0.001_fx;

    // Each octave is a shorter and lower wave. A frequency is an angle for each wave unit, since an Angle for a whole
    // radius would wrap.
    static constexpr int wave_units_per_radius = 3;
    static constexpr Angle base_frequency = 70_deg;
    static constexpr Angle frequency_per_octave = 9_deg;
    static constexpr Fixed amplitude_scale = 0.12_fx;
    static constexpr int amplitude_offset = 2;

    static constexpr Fixed nearest_fracture = 0.76_fx;
    static constexpr Fixed farthest_fracture = 0.9_fx;

    // A crater's size is one minus the cosine of the angle from its centre to its rim.
    static constexpr Fixed smallest_crater = 0.02_fx;
    static constexpr Fixed largest_crater = 0.11_fx;
    static constexpr Fixed crater_steepness = 1.3_fx;

    struct Wave {
        Vec3 direction;
        Angle frequency;
        Angle phase;
        Fixed amplitude;
    };
    struct Fracture {
        Vec3 normal;
        Fixed distance;
    };
    struct Crater {
        Vec3 centre;
        Fixed rim_cosine;
    };

    std::array<Wave, 10> waves_;
    std::array<Fracture, 6> fractures_;
    std::array<Crater, 9> craters_;
};

}  // namespace

MeshData make_sphere(int detail, Fixed radius) {
    MeshData mesh = icosahedron();
    for (int level = 0; level < detail; ++level) subdivide(mesh);
    for (Vec3& vertex : mesh.vertices) vertex = vertex * radius;
    return mesh;
}

MeshData make_asteroid(std::uint64_t seed, int detail, Fixed radius) {
    const AsteroidSurface surface(seed);
    MeshData mesh = make_sphere(detail);
    for (Vec3& vertex : mesh.vertices) vertex = vertex * (surface.height(vertex) * radius);
    return mesh;
}

}  // namespace farplane::mesh
