#pragma once

#include <map>
#include <optional>
#include <vector>

#include "server/match/standing.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::match {

// What is remembered of someone who has given up their seat.
struct Leaver {
    sight::RosterEntry entry;
    PlayerStats stats;
    bool played_this_round = false;  // in its play, that is: a warm-up does not count
    bool team_locked = false;
};

// Those who have left during this round. They stay in its results, and a person who comes back goes on from where they
// left off, so that leaving is no way to be rid of deaths or of an admin's choice of team.
class Leavers {
public:
    // Past it, the one with the fewest kills and deaths is forgotten.
    static constexpr std::size_t limit = 4 * sim::max_ships;

    // An AI has no key.
    void add(const std::optional<net::PublicKey>& key, Leaver leaver);

    [[nodiscard]] std::optional<Leaver> take(const net::PublicKey& key);

    // Forgets everyone, except that a team which an admin chose is remembered for one more round.
    void begin_round();

    void append_standings(std::vector<Standing>& standings) const;

private:
    std::multimap<std::optional<net::PublicKey>, Leaver> by_key_;
    std::multimap<std::optional<net::PublicKey>, Leaver> from_last_round_;
};

}  // namespace farplane::match
