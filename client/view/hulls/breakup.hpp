#pragma once

#include <vector>

#include "client/view/effects/explosion.hpp"
#include "shared/math/random.hpp"

namespace farplane::view {

// The death of a large hull. Explosions run over it while its lights fail. Then one blast breaks it, and the pieces
// drift a little way apart, turning and burning. Like an Explosion, it is worked out afresh in each frame from its age.
struct Breakup {
    const sim::Shape* shape = nullptr;
    Pose pose;
    Vec3 velocity;
    mesh::Ramp livery = mesh::Ramp::grey;
    ViewTime begins{};
    bool leaves_wreck = false;  // or else the pieces burn away

    // When it comes apart. A larger hull holds together for longer.
    [[nodiscard]] ViewTime breaks() const;
    [[nodiscard]] bool is_over(ViewTime now) const;
};

// All of them, each with its own start.
[[nodiscard]] std::vector<Explosion> explosions_of(const Breakup& breakup, Random& random);

// The hull or its pieces, with their fires and debris.
void add_breakup(SceneBuilder& builder, const Breakup& breakup, ViewTime now);

}  // namespace farplane::view
