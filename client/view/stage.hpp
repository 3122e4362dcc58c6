#pragma once

#include <memory>
#include <vector>

#include "client/render/renderer.hpp"
#include "client/view/sky/backdrop.hpp"
#include "shared/sim/terrain.hpp"

namespace farplane {

// All that is built once to draw one arena: its palette, its sky and the models. It also holds the frame's Scene.
class ViewStage {
public:
    ViewStage(std::shared_ptr<const Content> content, ArenaId arena);

    [[nodiscard]] bool is_for(const Content& content, ArenaId arena) const {
        return content_.get() == &content && arena_ == arena;
    }

    [[nodiscard]] const Content& content() const { return *content_; }
    [[nodiscard]] const Palette& palette() const { return palette_; }
    [[nodiscard]] const BlendTables& blends() const { return blends_; }

    // The shape is one of the content's.
    [[nodiscard]] const Model& model(const Shape& shape) const;

    // A lumpy ball in one of several shapes, which serves for rocks and for fireballs.
    [[nodiscard]] Object lump(std::size_t variant, const Pose& pose, Fixed radius) const;
    [[nodiscard]] Object rock(const Asteroid& asteroid) const;

    // A unit sphere of few faces.
    [[nodiscard]] const MeshData& bubble() const { return bubble_; }

    // An empty scene under the arena's sun, to fill and then draw. A parallel camera has no sky behind it.
    Scene& begin(const Camera& camera, Size frame);
    [[nodiscard]] Scene& scene() { return scene_; }
    void draw(const RenderOptions& options, Framebuffer& frame);

    // The least radius, in pixels of this frame, at which a light still shows.
    [[nodiscard]] Fixed speck() const { return speck_; }

private:
    void keep_nearest_lights();

    std::shared_ptr<const Content> content_;
    ArenaId arena_;
    Palette palette_;
    BlendTables blends_;
    Backdrop backdrop_;
    std::vector<Model> models_;  // by ShapeId
    std::vector<Model> lumps_;
    MeshData bubble_;

    Scene scene_;
    Fixed speck_;
    Renderer renderer_;
};

}  // namespace farplane
