#pragma once

#include <optional>
#include <vector>

#include "client/view/effects/beams.hpp"
#include "client/view/effects/view_entities.hpp"
#include "client/view/scene_builder.hpp"
#include "client/view/sound_event.hpp"
#include "shared/sim/combat/gunnery.hpp"

namespace farplane::view {

// The bolts and beams. The server does not send them, so the view makes them up: for others while their `firing` flag
// is set, and for the own ship whenever its predicted count of shots goes up.
class Gunfire {
public:
    // Shooters outside a sphere around the eye are left out, unless they are in the pilot's own fight.
    void update(const sight::Sight& sight, ViewEntities& entities, const Sphere& shown, ViewTime now,
                std::vector<SoundEvent>& sounds);

    // Ends the bolt that is likeliest to have hit a contact, and gives the direction that it came from.
    std::optional<Vec3> stop_nearest_bolt(const sight::Contact& victim, ViewTime now);

    void add_to(SceneBuilder& builder, ViewTime now) const;

private:
    // One bolt as it is drawn. It flies straight, so its place follows from the time.
    struct Tracer {
        sim::Bolt start;
        Vec3 direction;
        Vec3 shooter_velocity;
        ViewTime fired;
        ViewTime ends;
        bool hits_terrain;  // if so, it stays after its end to show the impact
        EntityId shooter;
        WeaponId weapon;
        mesh::Ramp ramp;
        bool shines = true;  // of a shot's pellets, only one has a light and a muzzle flash

        [[nodiscard]] Vec3 head(ViewTime now) const {
            return start.position + start.velocity * seconds(std::min(now, ends) - fired);
        }
    };

    void fire_own(const sight::Sight& sight, ViewTime now, std::vector<SoundEvent>& sounds);
    void fire_due_shots(const sight::Sight& sight, ViewEntity& entity, ViewTime now, std::vector<SoundEvent>& sounds);
    void fire(const sight::Sight& sight, const sight::Contact& shooter, unsigned number, ViewTime when,
              std::vector<SoundEvent>& sounds);
    static Tracer trace(const sight::Sight& sight, const sight::Contact& shooter, const sim::Bolt& bolt, ViewTime when);
    static void add_tracer(SceneBuilder& builder, const Tracer& tracer, ViewTime now);

    std::vector<Tracer> tracers_;
    Beams beams_;
    std::optional<std::uint8_t> own_life_;  // this and the count are as of the last update
    std::uint8_t own_shots_ = 0;
    ViewTime updated_{};
};

}  // namespace farplane::view
