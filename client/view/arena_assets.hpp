#pragma once

#include <memory>
#include <vector>

#include "client/render/scene.hpp"
#include "shared/sim/physics/terrain.hpp"

namespace farplane {

// The palette and the models that one arena is drawn with. They are built once, when the arena is first seen.
class ArenaAssets {
public:
    ArenaAssets(std::shared_ptr<const Content> content, ArenaId arena);

    [[nodiscard]] bool is_for(const Content& content, ArenaId arena) const {
        return content_.get() == &content && arena_ == arena;
    }

    [[nodiscard]] const Content& content() const { return *content_; }
    [[nodiscard]] const Sky& sky() const { return (*content_)[arena_].sky; }
    [[nodiscard]] const Palette& palette() const { return palette_; }
    [[nodiscard]] const BlendTables& blends() const { return blends_; }

    // The shape must be one of the content's.
    [[nodiscard]] const Model& model(const Shape& shape) const;

    // A blob is a lumpy ball in one of several variants. Rocks and fireballs are both made of them.
    [[nodiscard]] Object blob(std::size_t variant, const Pose& pose, Fixed radius) const;
    [[nodiscard]] Object rock(const Asteroid& asteroid) const;

    // A unit sphere of few faces.
    [[nodiscard]] const MeshData& shield_mesh() const { return shield_mesh_; }

private:
    std::shared_ptr<const Content> content_;
    ArenaId arena_;
    Palette palette_;
    BlendTables blends_;
    std::vector<Model> models_;  // by ShapeId
    std::vector<Model> blobs_;   // by variant
    MeshData shield_mesh_;
};

}  // namespace farplane
