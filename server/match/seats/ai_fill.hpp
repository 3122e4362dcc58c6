#pragma once

#include "server/match/match_settings.hpp"
#include "server/match/seats/teams.hpp"
#include "shared/math/random.hpp"

namespace farplane::sight {
class SightBuilder;
}  // namespace farplane::sight

namespace farplane::match {

// The AI pilots who make up the numbers while people are few.
class AiFill {
public:
    AiFill(Seats& seats, const Teams& teams, const MatchSettings& settings)
        : seats_(seats),
          teams_(teams),
          settings_(settings),
          pilot_seeds_(settings.round.seed),
          skill_(settings.fill_skill) {}

    // Adds or removes AI until the match has its `fill`, all of them at its skill.
    void adjust();

    // Sets the inputs of half of them. The others hold their controls for this tick.
    void fly(const sight::SightBuilder& sight_builder, Tick tick, const sim::TaskRunner& tasks);

private:
    Seats& seats_;
    const Teams& teams_;
    const MatchSettings& settings_;
    Random pilot_seeds_;
    pilot::Skill skill_;
};

}  // namespace farplane::match
