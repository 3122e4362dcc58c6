#pragma once

#include <optional>
#include <vector>

#include "client/view/easing.hpp"
#include "client/view/scene_builder.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// The beams that are lit. Each is traced against the Sight, to end at what it strikes. A single shot hangs in space and
// fades. A steady beam follows its shooter for as long as more shots renew it.
class Beams {
public:
    void fire(const sight::Sight& sight, const sight::Contact& shooter, unsigned shot_number, ViewTime when);
    void update(const sight::Sight& sight, ViewTime now);

    // If a beam ends on this contact, the direction that it came from.
    [[nodiscard]] std::optional<Vec3> direction_of_hit(EntityId victim) const;

    void add_to(SceneBuilder& builder, ViewTime now) const;

private:
    struct Beam {
        EntityId shooter = EntityId::none;
        WeaponId weapon{};
        mesh::Ramp ramp{};
        unsigned shot_number = 0;
        unsigned pellet = 0;
        bool is_steady = false;
        ViewTime fired{};
        ViewTime ends{};

        Vec3 from;
        Vec3 to;
        bool strikes = false;
        EntityId victim = EntityId::none;  // none where it strikes terrain
    };

    static void trace(const sight::Sight& sight, const sight::Contact& shooter, Beam& beam);
    static void add_beam(SceneBuilder& builder, const Beam& beam, ViewTime now);

    std::vector<Beam> beams_;
};

}  // namespace farplane::view
