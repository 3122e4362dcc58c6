#pragma once

#include <optional>
#include <vector>

#include "client/view/cue.hpp"
#include "client/view/effects/tracks.hpp"
#include "client/view/stage.hpp"
#include "shared/sim/gunnery.hpp"

namespace farplane {

// The bolts in flight. No Sight holds them: others' come from their `firing` flag, and the own from the shot count.
class Gunfire {
public:
    // Shooters far from the eye are left out.
    void update(const Sight& sight, SeenTracks& tracks, Vec3 eye, Moment now, std::vector<Cue>& cues);

    // Ends the bolt that is likeliest to have hit a contact, and gives the direction that it came from.
    std::optional<Vec3> absorb(const Contact& victim, Moment now);

    void show(ViewStage& stage, Moment now) const;

private:
    struct Tracer {
        Bolt start;
        Vec3 direction;
        Vec3 shooter_velocity;
        Moment fired;
        Moment ends;
        bool on_terrain;  // how it ends
        EntityId shooter;
        WeaponId weapon;
        Ramp ramp;

        [[nodiscard]] Vec3 head(Moment now) const {
            return start.position + start.velocity * seconds(std::min(now, ends) - fired);
        }
    };

    void fire_own(const Sight& sight, Moment now, std::vector<Cue>& cues);
    void fire_bursts(const Rules& rules, Track& track, Moment now, std::vector<Cue>& cues);
    void fire(const Rules& rules, const Contact& shooter, unsigned number, Moment when, std::vector<Cue>& cues);
    static void show_flight(ViewStage& stage, const Tracer& tracer, Moment now);

    std::vector<Tracer> tracers_;
    std::optional<Condition> own_before_;
    std::uint8_t own_shots_ = 0;
    Moment updated_{};
};

}  // namespace farplane
