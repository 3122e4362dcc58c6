#include "shared/bake/mesh_import/gltf/primitive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import::gltf {
namespace {

constexpr std::size_t joints_in_a_set = 4;
constexpr std::size_t max_joint_sets = 8;
constexpr std::size_t max_morphs_in_use = 64;

// The codes are OpenGL's. Those below are points and lines.
enum class Topology : std::uint8_t { triangles = 4, strip = 5, fan = 6 };

// Where the corners of a triangle are in the list of indices. Every other one of a strip is wound the other way.
std::array<std::size_t, 3> places_of_triangle(Topology topology, std::size_t i) {
    switch (topology) {
    case Topology::strip: return {i, i + 1 + i % 2, i + 2 - i % 2};
    case Topology::fan: return {i + 1, i + 2, 0};
    case Topology::triangles: break;
    }
    return {3 * i, 3 * i + 1, 3 * i + 2};
}

std::size_t as_index(double value, std::size_t count, std::string_view thing) {
    if (value >= 0 && value < static_cast<double>(count)) return static_cast<std::size_t>(value);
    throw BadInput(fmt::format("a face names {} {}, but there are only {}, from 0", thing, value, count));
}

// One attribute of a primitive's vertices, with the morph targets that move it.
class MorphedAttribute {
public:
    MorphedAttribute(const JsonValue& primitive, std::string_view name, std::span<const double> weights,
                     Accessors& accessors)
        : base_(accessors.attribute(primitive, name)) {
        if (base_ == nullptr || weights.empty()) return;
        const std::vector<JsonValue> targets = primitive["targets"].items();
        for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
            if (weights[i] == 0) continue;
            if (const Accessor* const moves = accessors.find(targets[i][name])) morphs_.push_back({moves, weights[i]});
        }
        if (morphs_.size() > max_morphs_in_use) {
            throw BadInput(fmt::format("has more than the limit of {} morph targets in use", max_morphs_in_use));
        }
    }

    // Null if the primitive lacks the attribute.
    [[nodiscard]] const Accessor* base() const { return base_; }

    [[nodiscard]] Accessor::Element operator[](std::size_t vertex) const {
        Accessor::Element element = (*base_)[vertex];
        for (const auto& [moves, weight] : morphs_) {
            const Accessor::Element move = (*moves)[vertex];
            for (std::size_t i = 0; i < element.size(); ++i) element[i] += move[i] * weight;
        }
        return element;
    }

private:
    struct Morph {
        const Accessor* moves;
        double weight;
    };

    const Accessor* base_;
    std::vector<Morph> morphs_;
};

// Adds each vertex to the mesh when a triangle first uses it, since primitives may share one long list of them.
class VertexReader {
public:
    VertexReader(const JsonValue& primitive, const MeshPose& pose, UvSets uv_sets, Accessors& accessors)
        : pose_(pose),
          positions_(primitive, "POSITION", pose.morph_weights, accessors),
          colours_(primitive, "COLOR_0", pose.morph_weights, accessors),
          base_uvs_(primitive, fmt::format("TEXCOORD_{}", uv_sets.base), pose.morph_weights, accessors),
          emission_uvs_(primitive, fmt::format("TEXCOORD_{}", uv_sets.emission), pose.morph_weights, accessors) {
        for (std::size_t set = 0; !pose.joints.empty() && set < max_joint_sets; ++set) {
            const Accessor* const joints = accessors.attribute(primitive, fmt::format("JOINTS_{}", set));
            const Accessor* const weights = accessors.attribute(primitive, fmt::format("WEIGHTS_{}", set));
            if (joints == nullptr || weights == nullptr) break;
            joint_sets_.push_back({joints, weights});
        }
    }

    [[nodiscard]] std::size_t count() const { return positions_.base() == nullptr ? 0 : positions_.base()->count; }
    [[nodiscard]] bool is_mirrored() const {
        return (joint_sets_.empty() ? pose_.to_scene : pose_.joints.front()).mirrors();
    }

    [[nodiscard]] Corner corner(std::size_t vertex, RawMesh& mesh) {
        const auto [point, is_new] = points_.try_emplace(vertex);
        if (is_new) point->second = mesh.add_point(place(vertex));
        return {point->second, colour(vertex), uv_in(base_uvs_, vertex), uv_in(emission_uvs_, vertex)};
    }

private:
    struct JointSet {
        const Accessor* joints;
        const Accessor* weights;
    };

    [[nodiscard]] DoubleVec3 place(std::size_t vertex) const {
        const DoubleVec3 position = vector_of(positions_[vertex]);
        DoubleVec3 sum;
        double total_weight = 0;
        for (const JointSet& set : joint_sets_) {
            const Accessor::Element joints = (*set.joints)[vertex];
            const Accessor::Element weights = (*set.weights)[vertex];
            for (std::size_t i = 0; i < joints_in_a_set; ++i) {
                if (weights[i] == 0) continue;
                const Transform& joint = pose_.joints[as_index(joints[i], pose_.joints.size(), "joint")];
                sum = sum + joint.of_point(position) * weights[i];
                total_weight += weights[i];
            }
        }
        return total_weight == 0 ? pose_.to_scene.of_point(position) : sum * (1 / total_weight);
    }

    [[nodiscard]] Colour colour(std::size_t vertex) const {
        if (colours_.base() == nullptr) return {};
        const Accessor::Element colour = colours_[vertex];
        return from_linear(colour[0], colour[1], colour[2], colours_.base()->components == 4 ? colour[3] : 1);
    }

    [[nodiscard]] static std::optional<Uv> uv_in(const MorphedAttribute& uvs, std::size_t vertex) {
        if (uvs.base() == nullptr) return std::nullopt;
        const Accessor::Element uv = uvs[vertex];
        return Uv{uv[0], uv[1]};
    }

    const MeshPose& pose_;
    MorphedAttribute positions_;
    MorphedAttribute colours_;
    MorphedAttribute base_uvs_;
    MorphedAttribute emission_uvs_;
    std::vector<JointSet> joint_sets_;
    std::unordered_map<std::size_t, std::uint32_t> points_;  // by vertex
};

}  // namespace

void add_primitive(const JsonValue& primitive, const MeshPose& pose, const MaterialUse& material, Accessors& accessors,
                   RawMesh& mesh) {
    const std::size_t mode = primitive["mode"].whole_or(static_cast<std::size_t>(Topology::triangles));
    if (mode < static_cast<std::size_t>(Topology::triangles)) return;
    if (mode > static_cast<std::size_t>(Topology::fan)) primitive["mode"].fail("must be from 0 to 6");
    const auto topology = static_cast<Topology>(mode);

    VertexReader vertices(primitive, pose, material.uv_sets, accessors);
    const Accessor* const indices = accessors.indices(primitive);
    const std::size_t places = indices != nullptr ? indices->count : vertices.count();
    if (vertices.count() == 0 || places < 3) return;
    const std::size_t triangles = topology == Topology::triangles ? places / 3 : places - 2;
    RawMesh::expect_triangles(mesh.triangles() + triangles);

    const auto corner = [&](std::size_t place) {
        return vertices.corner(indices == nullptr ? place : as_index((*indices)[place][0], vertices.count(), "vertex"),
                               mesh);
    };
    for (std::size_t i = 0; i < triangles; ++i) {
        const auto [a, b, c] = places_of_triangle(topology, i);
        std::array corners{corner(a), corner(b), corner(c)};
        if (vertices.is_mirrored()) std::ranges::reverse(corners);
        mesh.add_polygon(corners, material.id);
    }
}

}  // namespace farplane::bake::mesh_import::gltf
