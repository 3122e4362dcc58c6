#include "server/settings/keywords.hpp"

namespace farplane::settings {
namespace {

template <typename Enum, typename... Words>
std::string_view pick(Enum value, Words... words) {
    static_assert(sizeof...(words) == index_of(Enum::last) + 1);
    return std::array{std::string_view(words)...}[index_of(value)];
}

}  // namespace

std::string_view keyword_of(Team team) { return pick(team, "none", "red", "blue"); }
std::string_view keyword_of(sim::Phase phase) { return pick(phase, "warm_up", "playing", "results", "over"); }
std::string_view keyword_of(sim::Ending ending) {
    return pick(ending, "cut_short", "score", "objective", "time", "error");
}
std::string_view keyword_of(sight::ChatChannel channel) { return pick(channel, "all", "team", "wing", "server"); }

std::string_view winner_of(const sim::RoundStatus& round, const sight::Roster& roster) {
    if (round.winning_team != Team::none) return keyword_of(round.winning_team);
    return index_of(round.winner) < roster.size() ? std::string_view(roster[index_of(round.winner)].name) : "";
}

}  // namespace farplane::settings
