#pragma once

#include <vector>

#include "client/view/effects/entity_in_view.hpp"

// What makes a battle that is too far away for bolts and explosions glitter.

namespace farplane::view {

// A distant ship's point of light, which sparkles now and then as it fires, is hit or catches the sun. It adds
// nothing to the scene, so it costs the same among thousands.
[[nodiscard]] render::Glow glittering(const EntityInView& seen, render::Glow point);

// A flash for each damaged ship that vanishes far away. A server tells a client only of the kills near it.
class DistantDeaths {
public:
    void update(const ViewEntities& entities, Vec3 eye, ViewTime now);
    void add_to(SceneBuilder& builder, ViewTime now) const;

private:
    struct Flash {
        Vec3 position;
        ViewTime begins{};
    };

    std::vector<Flash> flashes_;
};

}  // namespace farplane::view
