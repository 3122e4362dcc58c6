#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/view/cue.hpp"
#include "client/view/effects/tracks.hpp"

namespace farplane {

struct Party {
    std::string name;  // empty for terrain
    Team team = Team::none;
    bool is_own = false;
};

struct KillReport {
    Moment when{};
    Party killer;
    Party victim;
    std::string cause;
};

struct Headline {
    Moment when = long_ago;
    std::string text;
    Team team = Team::none;  // whose colour it takes
};

struct Wound {
    Moment when{};
    Vec3 from;  // a point of the world
    bool shielded = false;
};

// What has lately happened to the pilot and to the round, as the HUD tells it.
struct News {
    std::deque<KillReport> kills;  // oldest first, like the wounds
    std::deque<Wound> wounds;
    std::optional<KillReport> own_kill;
    std::optional<KillReport> own_death;  // until the next life
    Headline headline;
    Moment hit_landed = long_ago;
    bool hit_was_shielded = false;

    // As of the last Sight, to notice changes by.
    std::optional<Phase> phase;
    Condition condition;
};

// The tracks are those of the Sights before this one, and so still hold whatever it destroyed.
void gather_news(News& news, const Sight& sight, const SeenTracks& tracks, Moment now, std::vector<Cue>& cues);

}  // namespace farplane
