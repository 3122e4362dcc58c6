#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/view/easing.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// Notices when something that the pilot's team holds comes under attack. In a large battle something always is, so it
// keeps to what is urgent or near the pilot's order, and does not repeat itself soon.
class AttackWarnings {
public:
    // Gives a warning, if one is due.
    [[nodiscard]] std::optional<std::string> update(const sight::Sight& sight, ViewTime now);

private:
    struct Attack {
        std::string label;  // of the objective when the pilot was warned
        ViewTime last_seen = long_ago;
    };

    std::array<Attack, sim::max_objectives> attacks_;  // those that the pilot knows of, by ObjectiveId
    ViewTime last_warning_ = long_ago;
};

}  // namespace farplane::view
