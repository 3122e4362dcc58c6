#include "shared/content/mesh_coding.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

// A face is its style, if that differs from the last face's, and then its corners. A corner is how many vertices back
// it was first used, or 0 and a new vertex. Models repeat their coordinates, mirrored or not, so each of a new vertex's
// is coded by how recently its size was seen on that axis, and in full only the first time.

namespace farplane::content {
namespace {

constexpr int dropped_bits = 11;
constexpr int count_order = 8;
constexpr int corner_order = 2;
constexpr int recency_order = 1;
constexpr int size_order = 11;
constexpr std::size_t sizes_remembered = 255;

constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};

// The sizes lately seen on one axis, newest first.
class Recent {
public:
    void write(BitWriter& bits, Fixed coordinate) {
        const std::int32_t size = shift_rounding(std::abs(coordinate.raw), dropped_bits);
        const auto found = std::ranges::find(sizes_, size);
        const bool known = found != sizes_.end();
        bits.write_golomb(known ? static_cast<std::uint32_t>(found - sizes_.begin()) + 1 : 0, recency_order);
        if (!known) bits.write_golomb(static_cast<std::uint32_t>(size), size_order);
        bits.write(coordinate.raw < 0 ? 1 : 0, 1);
        use(size);
    }

    Fixed read(BitReader& bits, Fixed extent) {
        const std::uint32_t age = bits.read_golomb(recency_order);
        const std::int32_t size =
            age == 0 || age > sizes_.size() ? static_cast<std::int32_t>(bits.read_golomb(size_order)) : sizes_[age - 1];
        if (age > sizes_.size() || size > extent.raw >> dropped_bits) {
            bits.fail();
            return {};
        }
        use(size);
        return {(bits.read(1) == 1 ? -size : size) * (1 << dropped_bits)};
    }

private:
    void use(std::int32_t size) {
        std::erase(sizes_, size);
        sizes_.insert(sizes_.begin(), size);
        sizes_.resize(std::min(sizes_.size(), sizes_remembered));
    }

    std::vector<std::int32_t> sizes_;
};

// A style is these fields, from the lowest bit up.
constexpr int quad_bits = 1;
constexpr int finish_bits = 2;
constexpr int ramp_bits = 4;
constexpr int tone_bits = 4;
constexpr int style_bits = quad_bits + finish_bits + ramp_bits + tone_bits;

std::uint64_t style_of(const mesh::Face& face) {
    std::uint64_t style = face.tone;
    style = style << ramp_bits | static_cast<std::uint64_t>(face.ramp);
    style = style << finish_bits | static_cast<std::uint64_t>(face.finish);
    return style << quad_bits | (face.corner_count - 3U);
}

mesh::Face face_of(std::uint64_t style) {
    const auto take = [&style](int bits) {
        const auto field = static_cast<std::uint8_t>(low_bits(style, bits));
        style >>= bits;
        return field;
    };
    mesh::Face face;
    face.corner_count = static_cast<std::uint8_t>(3 + take(quad_bits));
    face.finish = static_cast<mesh::Finish>(take(finish_bits));
    face.ramp = static_cast<mesh::Ramp>(take(ramp_bits));
    face.tone = take(tone_bits);
    return face;
}

}  // namespace

void write_mesh(BitWriter& bits, const mesh::MeshData& mesh) {
    std::vector<std::optional<std::uint32_t>> renumbered(mesh.vertices.size());
    std::uint32_t used = 0;
    std::array<Recent, 3> recent;
    std::uint64_t style = 0;
    bits.write_golomb(static_cast<std::uint32_t>(mesh.faces.size()), count_order);
    for (const mesh::Face& face : mesh.faces) {
        const bool restyled = style_of(face) != style;
        style = style_of(face);
        bits.write(restyled ? 1 : 0, 1);
        if (restyled) bits.write(style, style_bits);
        for (const std::uint32_t corner : std::span(face.corners).first(face.corner_count)) {
            bits.write_golomb(used - renumbered[corner].value_or(used), corner_order);
            if (renumbered[corner]) continue;
            renumbered[corner] = used++;
            for (std::size_t i = 0; i < axes.size(); ++i) recent[i].write(bits, mesh.vertices[corner].*axes[i]);
        }
    }
}

std::optional<mesh::MeshData> read_mesh(BitReader& bits, const MeshLimits& limits) {
    mesh::MeshData mesh;
    std::array<Recent, 3> recent;
    std::uint64_t style = 0;
    std::size_t triangles = 0;
    for (std::uint32_t left = bits.read_golomb(count_order); left > 0; --left) {
        if (bits.read(1) == 1) style = bits.read(style_bits);
        mesh::Face face = face_of(style);
        for (std::uint32_t& corner : std::span(face.corners).first(face.corner_count)) {
            const std::uint32_t back = bits.read_golomb(corner_order);
            if (back > mesh.vertices.size()) return std::nullopt;
            corner = static_cast<std::uint32_t>(mesh.vertices.size()) - back;
            if (back > 0) continue;
            Vec3& vertex = mesh.vertices.emplace_back();
            for (std::size_t i = 0; i < axes.size(); ++i) vertex.*axes[i] = recent[i].read(bits, limits.extent);
        }
        triangles += face.corner_count - 2U;
        if (bits.failed() || face.finish > mesh::Finish::glow || triangles > limits.triangles) return std::nullopt;
        mesh.faces.push_back(face);
    }
    if (mesh.faces.empty()) return std::nullopt;
    return mesh;
}

}  // namespace farplane::content
