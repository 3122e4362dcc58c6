#include "server/records/database/totals.hpp"

#include <map>
#include <unordered_map>
#include <vector>

#include "server/records/database/held_names.hpp"

namespace farplane::records {
namespace {

// One key's part in a round. It has several standings if two copies of the game played with it.
struct Person {
    net::PublicKey key;
    std::string_view name;
    std::vector<const match::Standing*> standings;
};

struct People {
    std::vector<Person> list;
    std::vector<Duel> duels;  // by positions in the list
};

People people_in(const RoundResult& result) {
    People people;
    std::map<net::PublicKey, std::size_t> by_key;
    std::unordered_map<match::ParticipantId, std::size_t> by_participant;
    for (const match::Standing& standing : result.standings) {
        if (!standing.key || standing.stats.time_played() == Ticks{}) continue;
        const auto [position, is_new] = by_key.try_emplace(*standing.key, people.list.size());
        if (is_new) people.list.push_back({.key = *standing.key, .name = standing.entry.name});
        people.list[position->second].standings.push_back(&standing);
        by_participant[standing.stats.id] = position->second;
    }
    for (const match::Kill& kill : result.kills) {
        const auto killer = by_participant.find(kill.killer);
        const auto victim = by_participant.find(kill.victim);
        if (killer == by_participant.end() || victim == by_participant.end()) continue;
        if (killer->second != victim->second) people.duels.push_back({killer->second, victim->second});
    }
    return people;
}

std::chrono::seconds time_played_by(const Person& person) {
    Ticks played{};
    for (const match::Standing* standing : person.standings) played += standing->stats.time_played();
    return std::chrono::round<std::chrono::seconds>(played);
}

void add_to_totals(Totals& totals, const Person& person, const RoundResult& result) {
    bool won = false;
    for (const match::Standing* standing : person.standings) {
        won |= result.was_won_by(*standing);
        totals.points += standing->entry.score.points;
        totals.kills += standing->entry.score.kills;
        totals.deaths += standing->entry.score.deaths;
        totals.assists += standing->stats.assists;
        totals.shots += standing->stats.shots;
        totals.hits += standing->stats.hits;
        totals.damage += standing->stats.damage_dealt.points();
    }
    ++totals.rounds;
    if (won) ++totals.wins;
    totals.seconds_played += time_played_by(person).count();
}

void store_totals(Database& database, const Player& player, const Season& season, const Totals& totals) {
    // REPLACE would skip the trigger of its deletion.
    database.run("DELETE FROM totals WHERE player = ?1 AND season = ?2", player.id, season.id);
    database.run("INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", player.id, season.id,
                 totals.rating.value, totals.rating.duels, totals.rounds, totals.wins, totals.seconds_played,
                 totals.points, totals.kills, totals.human_kills, totals.deaths, totals.assists, totals.shots,
                 totals.hits, totals.damage);
}

}  // namespace

std::optional<Totals> find_totals(Database& database, std::int64_t player_id, const Season& season) {
    constexpr std::string_view sql = R"(
        SELECT rating, duels,
            rounds, wins, seconds_played, points, kills, human_kills, deaths, assists, shots, hits, damage
        FROM totals WHERE player = ?1 AND season = ?2)";
    Rows row = database.query(sql, player_id, season.id);
    if (!row.next()) return std::nullopt;
    Totals totals{.rating = {row.real(0), row.integer(1)}};
    int column = 2;
    for (const auto& [name, field] : summed_fields) totals.*field = row.integer(column++);
    return totals;
}

std::size_t add_round(Database& database, const RoundResult& result, std::chrono::seconds regular_after) {
    const People people = people_in(result);
    if (people.list.empty()) return 0;
    std::optional<Season> season = find_season(database);
    if (!season) season = begin_season(database, first_season_name, result.began);

    std::vector<Player> players;
    std::vector<Totals> totals;
    std::vector<Rating> ratings;
    for (const Person& person : people.list) {
        players.push_back(note_visit(database, person.key, person.name, time_played_by(person), result.ended));
        totals.push_back(find_totals(database, players.back().id, *season).value_or(Totals{}));
        add_to_totals(totals.back(), person, result);
        ratings.push_back(totals.back().rating);
    }

    for (const Duel& duel : people.duels) ++totals[duel.winner].human_kills;
    rate_round(ratings, people.duels);

    const bool regulars_hold_names = regular_after > std::chrono::seconds{};
    for (std::size_t i = 0; i < players.size(); ++i) {
        totals[i].rating = ratings[i];
        store_totals(database, players[i], *season, totals[i]);
        if (regulars_hold_names && players[i].time_under_name >= regular_after) hold_name(database, players[i]);
    }
    database.run("UPDATE seasons SET rounds = rounds + 1 WHERE id = ?1", season->id);
    return players.size();
}

}  // namespace farplane::records
