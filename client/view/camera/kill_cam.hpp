#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "client/view/camera/camera_state.hpp"
#include "client/view/effects/effects.hpp"

namespace farplane::view {

// Records a pilot's last seconds as keyframes, and after their death plays them again from behind the killer. The
// playback has Effects of its own, so that its bolts and explosions are apart from the live ones.
class KillCam {
public:
    struct Playback {
        sight::Sight sight;  // has no own ship: the victim is a contact like any other
        Effects effects;
        CameraState camera;
    };

    // The Sight has an own ship, which is among its contacts while it lives.
    void update(const sight::Sight& sight, ViewTime now, std::vector<SoundEvent>& sounds);

    // Null unless it is playing.
    [[nodiscard]] const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }

private:
    // The nearby contacts at one time, and the events since the keyframe before.
    struct Keyframe {
        ViewTime time{};
        sight::Sight sight;
    };

    void record(const sight::Sight& sight, ViewTime now);
    void play(const sight::Sight& live, ViewTime then, std::vector<SoundEvent>& sounds);
    void aim(const sight::Sight& live, std::chrono::nanoseconds elapsed);

    std::deque<Keyframe> keyframes_;
    std::optional<ViewTime> died_;
    std::optional<Playback> playback_;
    ViewTime played_{};  // how far the playback has come
    Sphere killer_;      // each as last seen in the playback
    Sphere victim_;

    // Behind a turret there is only its hull, so the camera is behind the victim instead, and faces it.
    bool killer_is_mounted_ = false;
    Quat heading_;
};

}  // namespace farplane::view
