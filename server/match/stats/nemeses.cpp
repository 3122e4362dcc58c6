#include "server/match/stats/nemeses.hpp"

#include <algorithm>

namespace farplane::match {

// This runs on the tick with up to a million kills. So they are sorted into a list for each victim, and one tally, in
// which a victim's count is told from the last victim's by a stamp, then serves them all.
std::vector<std::optional<Nemesis>> find_nemeses(std::span<const Standing> standings, std::span<const Kill> kills) {
    struct Tally {
        std::optional<std::size_t> position;
        std::size_t victim = 0;
        std::int32_t kills = 0;
    };
    if (standings.empty()) return {};

    // Ids count up for as long as the server runs, and a round has one run of them.
    const auto id_of = [](const Standing& standing) { return index_of(standing.stats.id); };
    const auto [lowest, highest] = std::ranges::minmax_element(standings, {}, id_of);
    const auto place_of = [first = id_of(*lowest)](ParticipantId id) { return index_of(id) - first; };
    std::vector<Tally> by_participant(place_of(highest->stats.id) + 1);
    for (std::size_t i = 0; i < standings.size(); ++i) by_participant[place_of(standings[i].stats.id)].position = i;
    const auto position_of = [&](ParticipantId id) {
        return place_of(id) < by_participant.size() ? by_participant[place_of(id)].position : std::nullopt;
    };

    std::vector<std::vector<ParticipantId>> killers(standings.size());
    for (const Kill& kill : kills) {
        const std::optional<std::size_t> victim = position_of(kill.victim);
        if (victim && position_of(kill.killer)) killers[*victim].push_back(kill.killer);
    }

    std::vector<std::optional<Nemesis>> nemeses(standings.size());
    for (std::size_t victim = 0; victim < standings.size(); ++victim) {
        for (const ParticipantId killer : killers[victim]) {
            Tally& tally = by_participant[place_of(killer)];
            tally.kills = tally.victim == victim ? tally.kills + 1 : 1;
            tally.victim = victim;
            if (!nemeses[victim] || tally.kills > nemeses[victim]->kills)
                nemeses[victim] = Nemesis{*tally.position, tally.kills};
        }
    }
    return nemeses;
}

}  // namespace farplane::match
