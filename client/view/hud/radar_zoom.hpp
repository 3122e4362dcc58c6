#pragma once

#include <optional>

#include "client/view/easing.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// How far the radar reaches: the least of a few ranges that holds the nearest foes. It goes out at once, but comes in
// only after the fight has stayed close for a while, or it would pump as ships pass.
class RadarZoom {
public:
    // The Sight's own ship is alive.
    void update(const sight::Sight& sight, ViewTime now);

    // The range that it has chosen, and how far it has got in gliding there.
    [[nodiscard]] Fixed chosen() const { return chosen_; }
    [[nodiscard]] Fixed range(ViewTime now) const;

private:
    Fixed from_ = 1_fx;
    Fixed chosen_ = 1_fx;
    ViewTime changed_ = long_ago;
    ViewTime last_needed_ = long_ago;  // when the chosen range was last no more than enough
    std::optional<ViewTime> reviewed_;
};

}  // namespace farplane::view
