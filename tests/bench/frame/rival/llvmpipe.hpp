#pragma once

#include <memory>
#include <string>

#include "tests/bench/frame/rival/scenes.hpp"

namespace farplane::bench {

// Mesa's llvmpipe on the calling thread, used as well as we know how: objects culled first, one instanced call for each
// mesh, vertices shared, each face lit once in the vertex shader, and no copy out of its framebuffer. One at a time.
class Llvmpipe {
public:
    // The scene must outlive it. Throws Failure if OSMesa's driver is another one.
    Llvmpipe(const SeededScene& seeded, render::Size size);
    ~Llvmpipe();

    // Clears, draws the scene as its camera now sees it, and waits for the last pixel. Returns the triangles sent.
    int draw();

    // The last frame, in the shades of the grey ramp.
    [[nodiscard]] render::Framebuffer picture() const;

    [[nodiscard]] std::string version() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farplane::bench
