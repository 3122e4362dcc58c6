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
    std::vector<Tally> by_participant;
    for (std::size_t i = 0; i < standings.size(); ++i) {
        const std::size_t id = index_of(standings[i].stats.id);
        by_participant.resize(std::max(by_participant.size(), id + 1));
        by_participant[id].position = i;
    }
    const auto position_of = [&](ParticipantId id) {
        return index_of(id) < by_participant.size() ? by_participant[index_of(id)].position : std::nullopt;
    };

    std::vector<std::vector<ParticipantId>> killers(standings.size());
    for (const Kill& kill : kills) {
        const std::optional<std::size_t> victim = position_of(kill.victim);
        if (victim && position_of(kill.killer)) killers[*victim].push_back(kill.killer);
    }

    std::vector<std::optional<Nemesis>> nemeses(standings.size());
    for (std::size_t victim = 0; victim < standings.size(); ++victim) {
        for (const ParticipantId killer : killers[victim]) {
            Tally& tally = by_participant[index_of(killer)];
            tally.kills = tally.victim == victim ? tally.kills + 1 : 1;
            tally.victim = victim;
            if (!nemeses[victim] || tally.kills > nemeses[victim]->kills)
                nemeses[victim] = Nemesis{*tally.position, tally.kills};
        }
    }
    return nemeses;
}

}  // namespace farplane::match
