#pragma once

#include <optional>
#include <span>

#include "client/audio/sound.hpp"
#include "client/view/easing.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

// All that is stored of an explosion. Its particles are worked out afresh in each frame, from its age and its seed.
struct Explosion {
    ViewTime begins{};
    Pose pose;
    Vec3 velocity;
    Fixed radius;                       // of what blew up; at most 1,000
    const sim::Shape* shape = nullptr;  // if there is one, it breaks into its own polygons
    mesh::Ramp livery = mesh::Ramp::grey;
    std::uint64_t seed = 0;
    bool is_showpiece = false;          // it has a shock wave with no shape, and no crowd of others dims it
    std::optional<audio::Sound> sound;  // to be played when it begins

    // In seconds for a ship's. A larger one ages more slowly.
    [[nodiscard]] Fixed age(ViewTime now) const;
    [[nodiscard]] bool is_over(ViewTime now) const;

    // How hard it shakes a camera at a point, from 0 to 1.
    [[nodiscard]] Fixed blast_at(Vec3 point, ViewTime now) const;
};

// The more of the view they fill together, the more restrained each one is, so that a large battle stays readable.
void add_explosions(SceneBuilder& builder, std::span<const Explosion> explosions, ViewTime now);

}  // namespace farplane::view
