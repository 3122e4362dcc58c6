#include "server/match/debrief/round_review.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "shared/protocol/debrief_message.hpp"

namespace farplane::match {
namespace {

constexpr std::int32_t shortest_notable_streak = 3;

std::int32_t as_figure(std::int64_t count) {
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(count, -protocol::largest_figure, protocol::largest_figure));
}

// What an accolade is won by. At 0 or less a pilot is not in the running.
std::int32_t figure_for(sight::AccoladeKind kind, const sight::Performance& pilot) {
    const auto pay_for = [&](sim::Job job) { return pilot.tenths_by_job[index_of(job)]; };
    using enum sight::AccoladeKind;
    switch (kind) {
    case points: return pilot.score.points;
    case kills: return pilot.score.kills;
    case streak: return pilot.best_streak >= shortest_notable_streak ? pilot.best_streak : 0;
    case accuracy: return pilot.shots >= sight::shots_for_accuracy ? pilot.accuracy() : 0;
    case assists: return pilot.assists;
    case strikes: return pay_for(sim::Job::strike);
    case repairs: return pay_for(sim::Job::repair);
    case captures: return pay_for(sim::Job::capture);
    case defence: return pay_for(sim::Job::defence);
    case orders: break;
    }
    return pay_for(sim::Job::order);
}

template <typename Value>
sight::Placing placing_among(const std::vector<Value>& highest_first, const Value& own) {
    const auto ahead = std::ranges::lower_bound(highest_first, own, std::greater()) - highest_first.begin();
    return {.rank = as_figure(ahead + 1), .out_of = as_figure(std::ssize(highest_first))};
}

}  // namespace

sight::Performance performance_of(const Standing& standing) {
    const PlayerStats& stats = standing.stats;
    sight::Performance performance{
        .score = standing.entry.score,
        .assists = as_figure(stats.assists),
        .best_streak = as_figure(stats.best_streak),
        .shots = as_figure(stats.shots),
        .hits = as_figure(stats.hits),
        .damage_dealt = as_figure(stats.damage_dealt.points()),
        .damage_taken = as_figure(stats.damage_taken.points()),
        .seconds_played = as_figure(std::chrono::round<std::chrono::seconds>(stats.time_played()).count())};
    for (std::size_t job = 0; job < stats.earnings.size(); ++job)
        performance.tenths_by_job[job] = as_figure(stats.earnings[job].tenths());
    return performance;
}

RoundReview::RoundReview(std::vector<Standing> standings, std::span<const Kill> kills)
    : standings_(std::move(standings)), nemeses_(find_nemeses(standings_, kills)) {
    for (std::size_t i = 0; i < standings_.size(); ++i) {
        if (standings_[i].left) continue;
        const sight::RosterEntry& entry = standings_[i].entry;
        positions_[standings_[i].stats.id] = i;
        pilots_merits_[index_of(entry.team)].push_back(merit_of(entry.score));
        if (entry.wing == WingId::none) continue;
        wings_[entry.wing].positions.push_back(i);
        wings_[entry.wing].points += entry.score.points;
    }
    for (const auto& [id, wing] : wings_) {
        wings_points_[side_of(sim::team_of(id))].push_back(wing.points);
        teams_points_[side_of(sim::team_of(id))] += wing.points;
    }
    for (std::vector<std::int64_t>& points : wings_points_) std::ranges::sort(points, std::greater());
    for (std::vector<Merit>& merits : pilots_merits_) std::ranges::sort(merits, std::greater());
    find_winners();
}

// A tie goes to the better placed pilot.
void RoundReview::find_winners() {
    winners_.resize(sim::kind_count<sight::AccoladeKind>);
    for (std::size_t position = 0; position < standings_.size(); ++position) {
        if (standings_[position].left) continue;
        const sight::Performance performance = performance_of(standings_[position]);
        for (std::size_t i = 0; i < winners_.size(); ++i) {
            const auto kind = static_cast<sight::AccoladeKind>(i);
            const std::int32_t figure = figure_for(kind, performance);
            if (figure > winners_[i].figure) winners_[i] = {kind, position, figure};
        }
    }
    std::erase_if(winners_, [](const Winner& winner) { return winner.figure == 0; });
}

std::optional<sight::Debrief> RoundReview::debrief_of(ParticipantId pilot) const {
    const auto found = positions_.find(pilot);
    if (found == positions_.end()) return std::nullopt;
    const std::size_t position = found->second;
    const Standing& standing = standings_[position];

    sight::Debrief debrief{
        .own = performance_of(standing),
        .placing = placing_among(pilots_merits_[index_of(standing.entry.team)], merit_of(standing.entry.score))};
    if (const std::optional<Nemesis>& nemesis = nemeses_[position]) {
        debrief.nemesis = standings_[nemesis->position].entry.name;
        debrief.deaths_to_nemesis = nemesis->kills;
    }
    for (const Winner& winner : winners_) {
        debrief.accolades.push_back(
            {winner.kind, standings_[winner.position].entry.name, winner.figure, winner.position == position});
    }
    if (standing.entry.wing != WingId::none) debrief.wing = report_on(standing.entry.wing);
    return debrief;
}

sight::WingReport RoundReview::report_on(WingId id) const {
    const WingTotal& wing = wings_.at(id);
    const std::size_t side = side_of(sim::team_of(id));
    const std::int64_t percent = wing.points * 100 / std::max<std::int64_t>(teams_points_[side], 1);
    sight::WingReport report{.id = id,
                             .placing = placing_among(wings_points_[side], wing.points),
                             .percent_of_team = std::clamp(as_figure(percent), 0, 100)};
    for (const std::size_t position : wing.positions) {
        const Standing& member = standings_[position];
        report.members.push_back({member.entry.name, member.entry.score, as_figure(member.stats.assists)});
    }
    return report;
}

}  // namespace farplane::match
