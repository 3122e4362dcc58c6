#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "shared/math/vec3.hpp"
#include "shared/mesh/ramp.hpp"

namespace farplane::mesh {

// `team` faces take the colour of their owner's team. `glow` faces ignore lighting.
enum class Finish : std::uint8_t { matte, team, glow };

// A face's tone is the shade of its ramp that it reaches in full light. Less light gives a lower shade in proportion.
inline constexpr std::uint8_t full_tone = shades_per_ramp - 1;

// A triangle or a flat convex quad, ordered so that (b - a) x (c - a) points outward.
struct Face {
    std::array<std::uint32_t, 4> corners{};
    std::uint8_t corner_count = 3;
    Ramp ramp = Ramp::grey;
    Finish finish = Finish::matte;
    std::uint8_t tone = full_tone;

    friend bool operator==(const Face&, const Face&) = default;
};

// What a file or a pack stores of a mesh. Every corner names a vertex, and no coordinate is past +-16000.
struct MeshData {
    std::vector<Vec3> vertices;
    std::vector<Face> faces;

    friend bool operator==(const MeshData&, const MeshData&) = default;
};

// A mesh with everything that follows from its shape worked out once.
class Mesh {
public:
    Mesh() = default;
    explicit Mesh(MeshData data);

    [[nodiscard]] const MeshData& data() const { return data_; }
    [[nodiscard]] std::span<const Vec3> vertices() const { return data_.vertices; }
    [[nodiscard]] std::span<const Face> faces() const { return data_.faces; }
    [[nodiscard]] std::span<const Vec3> face_normals() const { return face_normals_; }
    [[nodiscard]] std::span<const Vec3> face_centres() const { return face_centres_; }
    [[nodiscard]] std::span<const Vec3> vertex_normals() const { return vertex_normals_; }
    [[nodiscard]] const Sphere& bounds() const { return bounds_; }

private:
    MeshData data_;
    std::vector<Vec3> face_normals_;
    std::vector<Vec3> face_centres_;
    std::vector<Vec3> vertex_normals_;
    Sphere bounds_;
};

}  // namespace farplane::mesh
