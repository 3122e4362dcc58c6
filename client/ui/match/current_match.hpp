#pragma once

#include <set>
#include <string>

#include "client/view/overlay.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// What the cockpit and the menus both know of the match in view, and what the player has chosen for it.
struct CurrentMatch {
    Sight sight;                  // has no rules until the first has come
    std::vector<HeardLine> chat;  // the latest, oldest first
    std::string own_name;
    bool is_replay = false;
    bool unattended = false;  // nobody is at the controls to read a hint
    bool pauses = false;      // a menu stops the clock
    std::string address;      // to give to friends; empty if they cannot join
    std::string hosting_note;

    Team wanted_team = Team::none;
    bool ready = false;
    std::set<std::string> muted;

    [[nodiscard]] bool is_loaded() const { return sight.rules != nullptr; }
};

}  // namespace farplane
