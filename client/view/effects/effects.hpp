#pragma once

#include <vector>

#include "client/view/effects/explosion.hpp"
#include "client/view/effects/gunfire.hpp"
#include "shared/math/random.hpp"

namespace farplane {

// Everything in the world that moves or shines, followed through one stream of Sights of one round. The own ship must
// be among their contacts.
class Effects {
public:
    void update(const Sight& sight, Vec3 eye, Moment now, std::vector<Cue>& cues);

    // Leaves out the entity that the camera is inside.
    void show(ViewStage& stage, const Sight& sight, EntityId hidden) const;

    // How hard the explosions near a point strike it now, from 0 to 1.
    [[nodiscard]] Fixed blast_at(Vec3 point) const;

    [[nodiscard]] const SeenTracks& tracks() const { return tracks_; }

private:
    void notice_changes(const Sight& sight, Vec3 eye, std::vector<Cue>& cues);
    void react(const Sight& sight, const Event& event, std::vector<Cue>& cues);
    void destroy(const Rules& rules, const Event& event, std::vector<Cue>& cues);
    void wreck_capital_ship(const Rules& rules, Team team);

    SeenTracks tracks_;
    Gunfire gunfire_;
    std::vector<Explosion> explosions_;
    Random random_;
    Moment now_{};
};

}  // namespace farplane
