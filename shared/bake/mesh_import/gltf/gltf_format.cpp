#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/gltf/primitive.hpp"
#include "shared/bake/mesh_import/gltf/scene.hpp"
#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import {
namespace gltf {
namespace {

// Each counts once for each node and instance that uses it, so a small file cannot ask for endless work.
constexpr std::size_t max_parts = 1'000'000;

class SceneReader {
public:
    SceneReader(Document& document, RawMesh& mesh)
        : document_(document), mesh_(mesh), accessors_(document), nodes_(place_nodes(document)) {
        for (const PlacedNode& placed : nodes_) transforms_.emplace(placed.node.identity(), placed.to_scene);
    }

    void read() {
        for (const PlacedNode& placed : nodes_) {
            if (!placed.visible) continue;
            if (const JsonValue mesh = placed.node["mesh"]) add_mesh(mesh, placed);
            if (!document_.is_version_1()) continue;
            for (const JsonValue& mesh : placed.node["meshes"].items()) add_mesh(mesh, placed);
        }
    }

private:
    void add_mesh(const JsonValue& reference, const PlacedNode& placed) {
        const JsonValue mesh = document_["meshes"].item_at(reference);
        const std::vector<JsonValue> primitives = mesh["primitives"].items();
        const std::vector<double> weights = morph_weights(placed.node["weights"] ? placed.node : mesh);
        const std::span<const Transform> joints = joints_of(placed.node);
        for (const Transform& instance : instances_of(placed.node)) {
            count_parts(1 + primitives.size() * (1 + weights.size()));
            const MeshPose pose{placed.to_scene * instance, weights, joints};
            for (const JsonValue& primitive : primitives)
                add_primitive(primitive, pose, material_of(primitive), accessors_, mesh_);
        }
    }

    void count_parts(std::size_t more) {
        parts_ += more;
        if (parts_ > max_parts) {
            throw BadInput(fmt::format("has more than the limit of {} primitives, instances, joints and morph targets",
                                       max_parts));
        }
    }

    std::vector<double> morph_weights(const JsonValue& owner) {
        std::vector<double> weights;
        for (const JsonValue& weight : owner["weights"].items()) weights.push_back(weight.number_or(0));
        count_parts(weights.size());
        return weights;
    }

    // Without the extension, a node is the one instance of its mesh.
    std::vector<Transform> instances_of(const JsonValue& node) {
        const JsonValue attributes = node.extension("EXT_mesh_gpu_instancing")["attributes"];
        const Accessor* const translations = accessors_.find(attributes["TRANSLATION"]);
        const Accessor* const rotations = accessors_.find(attributes["ROTATION"]);
        const Accessor* const scales = accessors_.find(attributes["SCALE"]);
        std::optional<std::size_t> count;
        for (const Accessor* const list : {translations, rotations, scales}) {
            if (list != nullptr) count = std::min(list->count, count.value_or(list->count));
        }
        count_parts(count.value_or(0));

        std::vector<Transform> instances;
        for (std::size_t i = 0; i < count.value_or(1); ++i) {
            const auto element = [i](const Accessor* list, const Accessor::Element& fallback) {
                return list != nullptr ? (*list)[i] : fallback;
            };
            const Accessor::Element turn = element(rotations, {0, 0, 0, 1});
            instances.push_back(Transform::from_parts(vector_of(element(translations, {0, 0, 0})),
                                                      {turn[0], turn[1], turn[2], turn[3]},
                                                      vector_of(element(scales, {1, 1, 1}))));
        }
        return instances;
    }

    // For each joint, from the space in which the skin was bound to the scene. None if a joint is not in the scene.
    std::span<const Transform> joints_of(const JsonValue& node) {
        if (!node["skin"] || document_.is_version_1()) return {};
        const JsonValue skin = document_["skins"].item_at(node["skin"]);
        const auto [entry, is_new] = skins_.try_emplace(skin.identity());
        std::vector<Transform>& joints = entry->second;
        if (!is_new) return joints;

        const Accessor* const unbinds = accessors_.find(skin["inverseBindMatrices"]);
        const std::vector<JsonValue> references = skin["joints"].items();
        count_parts(references.size());
        if (unbinds != nullptr && unbinds->count < references.size()) skin["inverseBindMatrices"].fail("are too few");
        for (const JsonValue& reference : references) {
            const auto placed = transforms_.find(document_["nodes"].item_at(reference).identity());
            if (placed == transforms_.end()) return joints = {};
            const Transform unbind =
                unbinds != nullptr ? Transform::from_columns((*unbinds)[joints.size()]) : Transform{};
            joints.push_back(placed->second * unbind);
        }
        return joints;
    }

    MaterialUse material_of(const JsonValue& primitive) {
        if (!primitive["material"]) return {};
        const JsonValue json = document_["materials"].item_at(primitive["material"]);
        const auto [entry, is_new] = materials_.try_emplace(json.identity());
        if (is_new) {
            const MappedMaterial mapped = read_material(document_, json);
            entry->second = {mesh_.add_material(mapped.material), mapped.uv_sets};
        }
        return entry->second;
    }

    Document& document_;
    RawMesh& mesh_;
    Accessors accessors_;
    std::vector<PlacedNode> nodes_;
    std::size_t parts_ = 0;

    // Each by the identity of its JSON.
    std::map<const void*, Transform> transforms_;
    std::map<const void*, std::vector<Transform>> skins_;
    std::map<const void*, MaterialUse> materials_;
};

}  // namespace
}  // namespace gltf

void read_gltf(std::string_view contents, SideFiles& files, RawMesh& mesh) {
    gltf::Document document(contents, files);
    gltf::SceneReader(document, mesh).read();
}

}  // namespace farplane::bake::mesh_import
