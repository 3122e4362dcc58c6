#include "shared/bake/mesh_import/gltf/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/system/error.hpp"

namespace farplane::bake::mesh_import::gltf {
namespace {

Transform local_transform(const JsonValue& node) {
    if (const JsonValue matrix = node["matrix"]) return Transform::from_columns(matrix.numbers_or<16>({}));
    return Transform::from_parts(vector_of(node["translation"].numbers_or<3>({0, 0, 0})),
                                 node["rotation"].numbers_or<4>({0, 0, 0, 1}),
                                 vector_of(node["scale"].numbers_or<3>({1, 1, 1})));
}

class NodePlacer {
public:
    explicit NodePlacer(const Document& document) : nodes_(document["nodes"]) {}

    void place_children(const JsonValue& references, const PlacedNode& parent) {
        for (const JsonValue& reference : references.items()) {
            const JsonValue node = nodes_.item_at(reference);
            check_limits(node);
            const bool visible = node.extension("KHR_node_visibility")["visible"].flag_or(true);
            const PlacedNode placed{node, parent.to_scene * local_transform(node), parent.visible && visible};
            placed_.push_back(placed);
            ancestors_.push_back(node.identity());
            place_children(node["children"], placed);
            ancestors_.pop_back();
        }
    }

    [[nodiscard]] std::vector<PlacedNode> placed() && { return std::move(placed_); }

private:
    void check_limits(const JsonValue& node) const {
        if (std::ranges::count(ancestors_, node.identity()) > 0) throw BadInput("has a node that is its own ancestor");
        if (ancestors_.size() == max_node_depth) {
            throw BadInput(fmt::format("has nodes nested more than {} levels deep", max_node_depth));
        }
        if (placed_.size() == max_nodes) throw BadInput(fmt::format("has more than the limit of {} nodes", max_nodes));
    }

    JsonValue nodes_;
    std::vector<const void*> ancestors_;
    std::vector<PlacedNode> placed_;
};

}  // namespace

std::vector<PlacedNode> place_nodes(const Document& document) {
    const std::vector<JsonValue> scenes = document["scenes"].items();
    if (scenes.empty()) throw BadInput("has no scene");
    const JsonValue scene = document["scene"] ? document["scenes"].item_at(document["scene"]) : scenes.front();
    NodePlacer placer(document);
    placer.place_children(scene["nodes"], {});
    return std::move(placer).placed();
}

}  // namespace farplane::bake::mesh_import::gltf
