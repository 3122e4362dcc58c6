#pragma once

#include <memory>

#include "client/render/framebuffer.hpp"
#include "client/render/render_options.hpp"
#include "client/render/scene.hpp"

namespace farplane::render {

// What was left after each stage.
struct RenderCounts {
    int objects = 0;
    int objects_in_view = 0;
    int triangles = 0;  // Of the objects in view.
    int facing = 0;     // Not culled as back faces.
    int clipped = 0;    // Of those, cut by the clipper.
    int drawn = 0;      // Lit and sent to the rasteriser.
    int effects = 0;    // Glows, and the triangles and quads of the other effects in view.

    friend bool operator==(const RenderCounts&, const RenderCounts&) = default;
};

// The pipeline. It keeps only working memory from one frame to the next.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    // Writes every pixel of the frame.
    RenderCounts draw(const Scene& scene, const RenderOptions& options, Framebuffer& frame);

private:
    class Pipeline;
    std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace farplane::render
