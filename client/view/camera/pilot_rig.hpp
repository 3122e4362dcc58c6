#pragma once

#include "client/view/camera/vantage.hpp"
#include "client/view/motion.hpp"
#include "client/view/view_settings.hpp"
#include "shared/sight/sight.hpp"
#include "shared/sim/content.hpp"

namespace farplane {

// The cameras of someone who has a ship. In both, the guns' aim is the centre of the frame, with no lag.
class PilotRig {
public:
    // The Sight has an own ship, alive or not.
    Vantage update(const Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed);

    // The own ship as it is drawn: seen from behind, it leans into its turns.
    [[nodiscard]] Contact own_contact(const OwnShip& own) const;

private:
    Vantage fly(const Sight& sight, const ViewSettings& settings, std::chrono::nanoseconds elapsed);
    Vantage watch_wreck(const Sight& sight, std::chrono::nanoseconds elapsed);

    // Each follows the flight with a delay. The sways run from -1 to 1, and the rush from 0 to 2.
    Fixed yaw_sway_;
    Fixed pitch_sway_;
    Fixed rush_;
    Angle lean_;

    Pose last_alive_;
    std::chrono::nanoseconds dead_for_{};
    bool has_flown_ = false;
};

// Where the guns' fire meets.
[[nodiscard]] Fixed aim_distance(const Content& content, const OwnShip& own);

}  // namespace farplane
