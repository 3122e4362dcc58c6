#include "server/records/results/round_result.hpp"

#include <map>
#include <unordered_map>
#include <utility>

#include "server/settings/keywords.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::records {

bool RoundResult::was_won_by(const match::Standing& standing) const {
    if (standing.left) return false;
    if (round.winning_team != Team::none) return standing.entry.team == round.winning_team;
    return standing.entry.name == winner;
}

RoundResult result_of(const match::Match& match, const sight::Sight& sight) {
    const sim::Rules& rules = *sight.rules;
    RoundResult result{.id = net::secure_random(),
                       .server = match.settings().name,
                       .mode = std::string(rules.mode().name),
                       .arena = rules.arena().name,
                       .rule_set = std::string(match.rule_set()),
                       .seed = rules.setup.seed,
                       .round = sight.round,
                       .winner = std::string(settings::winner_of(sight.round, *sight.roster)),
                       .standings = match.standings(),
                       .kills = {match.kills().begin(), match.kills().end()}};
    for (const sim::ShipClass& ship_class : rules.content->classes) result.class_names.push_back(ship_class.name);
    return result;
}

std::vector<std::optional<std::size_t>> nemeses_in(const RoundResult& result) {
    std::unordered_map<match::ParticipantId, std::size_t> positions;
    for (std::size_t i = 0; i < result.standings.size(); ++i) positions[result.standings[i].stats.id] = i;

    std::vector<std::optional<std::size_t>> nemeses(result.standings.size());
    std::vector<int> most_deaths(result.standings.size());
    std::map<std::pair<match::ParticipantId, match::ParticipantId>, int> deaths_by_pair;
    for (const match::Kill& kill : result.kills) {
        const auto killer = positions.find(kill.killer);
        const auto victim = positions.find(kill.victim);
        if (killer == positions.end() || victim == positions.end()) continue;
        const int deaths = ++deaths_by_pair[{kill.victim, kill.killer}];
        if (deaths <= most_deaths[victim->second]) continue;
        most_deaths[victim->second] = deaths;
        nemeses[victim->second] = killer->second;
    }
    return nemeses;
}

}  // namespace farplane::records
