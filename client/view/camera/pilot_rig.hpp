#pragma once

#include "client/view/camera/camera_state.hpp"
#include "client/view/camera_controls.hpp"
#include "client/view/easing.hpp"
#include "client/view/view_settings.hpp"
#include "shared/sight/sight.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::view {

// The cameras of someone who has a ship. In both, the guns' aim is the centre of the frame, with no lag.
class PilotRig {
public:
    // The Sight has an own ship, alive or not.
    CameraState update(const sight::Sight& sight, const ViewSettings& settings, const CameraControls& controls,
                       std::chrono::nanoseconds elapsed);

    // The own ship as it is drawn: seen from behind, it leans into its turns.
    [[nodiscard]] sight::Contact own_contact(const sight::OwnShip& own) const;

private:
    CameraState fly(const sight::Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed);
    CameraState watch_wreck(const sight::Sight& sight, std::chrono::nanoseconds elapsed);

    // These are smoothed, so they lag behind the flight. A sway is the rate of turn, from -1 to 1.
    // The speed level is 0 in plain flight, 1 in a boost and 2 in a cruise.
    Fixed yaw_sway_;
    Fixed pitch_sway_;
    Fixed speed_level_;
    Angle lean_;

    Pose last_alive_;
    std::chrono::nanoseconds dead_for_{};
    bool has_flown_ = false;
};

// Where the guns' fire meets.
[[nodiscard]] Fixed aim_distance(const sim::Content& content, const sight::OwnShip& own);

}  // namespace farplane::view
