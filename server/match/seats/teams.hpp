#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "server/match/match_settings.hpp"
#include "server/match/seats/seats.hpp"

namespace farplane::match {

// Keeps the two teams even, and judges who may change sides.
class Teams {
public:
    // How long uneven teams wait for someone to be between lives, before they move someone who is flying.
    static constexpr Ticks longest_wait_for_a_death = std::chrono::seconds(30);

    Teams(Seats& seats, sim::World& world, const sim::Rules& rules, const MatchSettings& settings)
        : seats_(seats), world_(world), rules_(rules), settings_(settings) {}

    // Whether the sides could be evened out with AI alone, if this player were on that team.
    [[nodiscard]] bool may_join(ShipId id, Team team) const;

    // A player asks for a team. If that is refused, returns the reason to tell them.
    [[nodiscard]] std::optional<std::string_view> request(ShipId id, Team team, Time now);

    // Puts everyone on the team that an arranged match has for them, if there is one.
    void follow_arrangement();

    // An admin's move. It holds for as long as the rounds have teams.
    void assign(ShipId id, Team team);

    // Moves AI off the larger side and, if that is not enough, the people who came last. Returns those people.
    [[nodiscard]] std::vector<ShipId> balance();

    // The AI to take out when there are so many too many: each of the larger side, if that has any. There must be
    // enough.
    [[nodiscard]] std::vector<ShipId> spare_ai(std::size_t count) const;

private:
    [[nodiscard]] int count_on(Team team) const;
    [[nodiscard]] bool can_be_moved(ShipId id, bool even_if_flying) const;

    Seats& seats_;
    sim::World& world_;
    const sim::Rules& rules_;
    const MatchSettings& settings_;
    std::optional<Tick> uneven_since_;
};

}  // namespace farplane::match
