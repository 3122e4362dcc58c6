#pragma once

#include <optional>

#include "client/view/camera/camera_blend.hpp"
#include "client/view/camera/camera_state.hpp"
#include "client/view/camera/director.hpp"
#include "client/view/camera/orbit.hpp"

namespace farplane::view {

// The cameras of someone who has no ship. It never cuts: each change of camera or subject is a blend.
class SpectatorRig {
public:
    // `elapsed` is wall time, as the camera moves in a pause too. `now` is game time, which the director goes by.
    CameraState update(const sight::Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed,
                       ViewTime now);

private:
    static constexpr Orbit first_orbit{.heading = 150_deg, .elevation = 15_deg};  // from ahead and a little above

    void choose_subject(const sight::Sight& sight, const CameraControls& controls, ViewTime now);
    [[nodiscard]] Pose goal(const sight::Sight& sight, const CameraControls& controls,
                            std::chrono::nanoseconds elapsed);
    [[nodiscard]] Pose fly_freely(const CameraControls& controls, std::chrono::nanoseconds elapsed);
    void turn_toward(Quat wanted, std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life);

    Director director_;
    Orbit orbit_ = first_orbit;
    SpectatorCamera camera_{};
    std::optional<sight::Contact> subject_;  // as last seen, so that the camera stays where it died
    EntityId target_ = EntityId::none;       // whom the director's subject is after
    bool changed_ = false;                   // the camera or its subject, in this update

    // The heading is smoothed twice over, so that a turn starts as gently as it ends.
    Quat half_smoothed_heading_;
    Quat heading_;

    Vec3 free_velocity_;
    std::optional<CameraBlend> blend_;
    std::optional<Pose> pose_;
};

}  // namespace farplane::view
