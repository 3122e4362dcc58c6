#include "server/arranged/match_result.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "server/settings/keywords.hpp"
#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"

namespace farplane::arranged {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;

// After so many drawn tiebreaks, the match is a draw.
constexpr std::size_t most_tiebreaks = 5;

constexpr std::array<const char*, 8> summed_fields = {"seconds_played", "points", "kills", "deaths",
                                                      "assists",        "shots",  "hits",  "damage"};

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

Json json_of(Team winner) { return winner == Team::none ? Json() : Json(settings::keyword_of(winner)); }

Team winner_in(const Json& round) {
    for (const Team team : both_teams) {
        if (round.at("winner") == json_of(team)) return team;
    }
    return Team::none;
}

Json rounds_of(const MatchResult& result) {
    Json rounds = Json::array();
    for (const PlayedRound& round : result.rounds) rounds.push_back(Json::parse(round.json));
    return rounds;
}

// The name is the last that they played under, or null.
Json totals_of(const net::PublicKey& key, const Json& rounds) {
    Json totals = {{"key", net::to_string(key)}, {"name", nullptr}};
    for (const char* field : summed_fields) totals[field] = 0;
    for (const Json& round : rounds) {
        for (const Json& line : round.at("players")) {
            if (line.at("key") != totals["key"]) continue;
            totals["name"] = line.at("name");
            for (const char* field : summed_fields) {
                totals[field] = totals[field].get<std::int64_t>() + line.at(field).get<std::int64_t>();
            }
        }
    }
    return totals;
}

// A damaged round must be found when it is read, and not when the match ends.
void check_round(const Json& round) {
    for (const Json& line : round.at("players")) {
        (void)line.at("key");
        (void)line.at("name");
        for (const char* field : summed_fields) (void)line.at(field).get<std::int64_t>();
    }
}

}  // namespace

int MatchResult::rounds_won_by(Team team) const {
    return static_cast<int>(std::ranges::count(rounds, team, &PlayedRound::winner));
}

Team MatchResult::leader() const {
    const int lead = rounds_won_by(Team::red) - rounds_won_by(Team::blue);
    if (lead == 0) return Team::none;
    return lead > 0 ? Team::red : Team::blue;
}

std::optional<settings::RoundSpec> next_round_of(const MatchPlan& plan, const MatchResult& result) {
    const std::size_t played = result.rounds.size();
    const auto lead =
        static_cast<std::size_t>(std::abs(result.rounds_won_by(Team::red) - result.rounds_won_by(Team::blue)));
    if (played < plan.rounds.size()) {
        const bool can_be_caught = lead <= plan.rounds.size() - played;
        return can_be_caught || plan.play_all ? std::optional(plan.rounds[played]) : std::nullopt;
    }
    const bool needs_tiebreak = lead == 0 && played < plan.rounds.size() + most_tiebreaks;
    return needs_tiebreak ? plan.tiebreak : std::nullopt;
}

std::string_view keyword_of(MatchEnding ending) {
    constexpr std::array<std::string_view, 4> words = {"none", "played", "forfeit", "cancelled"};
    return words[static_cast<std::size_t>(ending)];
}

std::string to_json(const MatchPlan& plan, const MatchResult& result) {
    const Json rounds = rounds_of(result);
    Json json = {{"format", format_version},
                 {"name", plan.name},
                 {"began", result.began},
                 {"ended", result.ended},
                 {"ending", keyword_of(result.ending)},
                 {"winner", json_of(result.winner)}};
    for (const Team team : both_teams) {
        Json players = Json::array();
        for (const net::PublicKey& key : plan.teams[team].players) players.push_back(totals_of(key, rounds));
        json[std::string(settings::keyword_of(team))] = {
            {"name", plan.teams[team].name}, {"rounds_won", result.rounds_won_by(team)}, {"players", players}};
    }
    json["rounds"] = rounds;
    return text_of(json);
}

std::string to_json(const SavedMatch& saved) {
    return text_of({{"format", format_version},
                    {"id", saved.result.id},
                    {"began", saved.result.began},
                    {"match_file", saved.plan_text},
                    {"rounds", rounds_of(saved.result)}});
}

SavedMatch parse_saved_match(const std::string& json) {
    config::check_json_nesting(json);
    try {
        const Json saved = Json::parse(json);
        if (saved.at("format") != format_version) throw BadInput("is of another version of Farplane");
        MatchResult result{.id = saved.at("id").get<std::string>(), .began = saved.at("began").get<std::string>()};
        for (const Json& round : saved.at("rounds")) {
            check_round(round);
            result.rounds.push_back({winner_in(round), round.dump()});
        }
        return {saved.at("match_file").get<std::string>(), std::move(result)};
    } catch (const Json::exception& error) {
        throw BadInput(std::string("is damaged: ") + error.what());
    }
}

}  // namespace farplane::arranged
