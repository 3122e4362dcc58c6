#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "client/view/easing.hpp"
#include "client/view/sound_event.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// A sound, in words.
struct Caption {
    std::string_view text;
    bool is_urgent = false;
    std::optional<Vec3> position;  // of the sound, if it has a direction
    ViewTime heard{};              // last
};

// The sounds that tell a player something, as they were last heard. One that repeats keeps its place in the list.
class Captions {
public:
    // The sounds are all that began in this frame.
    void update(const sight::Sight& sight, std::span<const SoundEvent> sounds, Vec3 listener, ViewTime now);

    // Oldest first.
    [[nodiscard]] std::span<const Caption> showing() const { return showing_; }

private:
    void add(const Caption& caption);

    std::vector<Caption> showing_;
};

}  // namespace farplane::view
