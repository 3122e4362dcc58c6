#pragma once

#include <optional>

#include "client/view/camera/director.hpp"
#include "client/view/camera/glide.hpp"
#include "client/view/camera/orbit.hpp"
#include "client/view/camera/vantage.hpp"

namespace farplane {

// The cameras of someone who has no ship. It never cuts: each change of camera or subject is a glide.
class SpectatorRig {
public:
    // It keeps its own time, as it moves in a pause too. `now` is the game's.
    Vantage update(const Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed, Moment now);

private:
    void choose_subject(const Sight& sight, const CameraControls& controls, Moment now);
    [[nodiscard]] Pose goal(const Sight& sight, const CameraControls& controls, std::chrono::nanoseconds elapsed);
    [[nodiscard]] Pose fly_freely(const CameraControls& controls, std::chrono::nanoseconds elapsed);
    void turn_toward(Quat wanted, std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life);

    Director director_;
    Orbit orbit_{.heading = 150_deg, .elevation = 15_deg};
    SpectatorCamera camera_{};
    std::optional<Contact> subject_;  // as last seen, so that the camera stays where it died
    EntityId prey_ = EntityId::none;
    bool changed_ = false;

    // The second trails the first, so that a turn starts as gently as it ends.
    Quat leading_heading_;
    Quat heading_;

    Vec3 free_velocity_;
    std::optional<Glide> glide_;
    std::optional<Pose> pose_;
};

}  // namespace farplane
