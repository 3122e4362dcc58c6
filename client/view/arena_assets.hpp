#pragma once

#include <memory>
#include <vector>

#include "client/render/scene.hpp"
#include "client/view/colour_vision.hpp"
#include "shared/sim/physics/terrain.hpp"

namespace farplane::view {

// The palette and the models that one arena is drawn with. They are built once, when the arena is first seen.
class ArenaAssets {
public:
    ArenaAssets(std::shared_ptr<const sim::Content> content, ArenaId arena);

    [[nodiscard]] bool is_for(const sim::Content& content, ArenaId arena) const {
        return content_.get() == &content && arena_ == arena;
    }

    [[nodiscard]] const sim::Content& content() const { return *content_; }
    [[nodiscard]] const sim::Sky& sky() const { return (*content_)[arena_].sky; }
    [[nodiscard]] const render::Palette& palette() const { return palette_; }
    [[nodiscard]] const render::BlendTables& blends() const { return blends_; }

    // A change rebuilds the palette and its blends.
    void set_colour_vision(ColourVision vision);

    // The shape must be one of the content's.
    [[nodiscard]] const render::Model& model(const sim::Shape& shape) const;

    // A blob is a lumpy ball in one of several variants. Rocks and fireballs are both made of them.
    [[nodiscard]] render::Object blob(std::size_t variant, const Pose& pose, Fixed radius) const;
    [[nodiscard]] render::Object rock(const sim::Asteroid& asteroid) const;

    // A unit sphere of few faces.
    [[nodiscard]] const mesh::MeshData& shield_mesh() const { return shield_mesh_; }

private:
    std::shared_ptr<const sim::Content> content_;
    ArenaId arena_;
    ColourVision vision_ = ColourVision::standard;
    render::Palette palette_;
    render::BlendTables blends_;
    std::vector<render::Model> models_;  // by ShapeId
    std::vector<render::Model> blobs_;   // by variant
    mesh::MeshData shield_mesh_;
};

}  // namespace farplane::view
