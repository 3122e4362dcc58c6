#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/view/camera/vantage.hpp"
#include "client/view/effects/effects.hpp"

namespace farplane {

// Keeps a pilot's last seconds, and after their death plays them again from the killer's side.
class KillCam {
public:
    struct Playback {
        Sight sight;  // has no own ship: the victim is a contact like any other
        Effects effects;
        Vantage vantage;
    };

    // The Sight has an own ship, which is among its contacts while it lives.
    void update(const Sight& sight, Moment now, std::vector<Cue>& cues);

    // Only while it plays.
    [[nodiscard]] const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }

private:
    struct Still {
        Moment taken{};
        Sight sight;
    };

    void record(const Sight& sight, Moment now);
    void play(const Sight& live, Moment then, std::vector<Cue>& cues);
    void aim(const Sight& live, std::chrono::nanoseconds elapsed);

    std::deque<Still> stills_;
    std::optional<Moment> died_;
    std::optional<Playback> playback_;
    Moment played_{};
    Sphere killer_;  // each as last seen in the playback
    Vec3 victim_;
    Quat heading_;
};

}  // namespace farplane
