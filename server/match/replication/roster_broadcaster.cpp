#include "server/match/replication/roster_broadcaster.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace farplane::match {
namespace {

// Changes of class, readiness and ping take turns, this many for each call.
constexpr std::size_t minor_changes_per_call = 28;

std::size_t calls_between_updates(std::size_t players) { return std::min<std::size_t>(1 + players / 500, 5); }

// These never have to take turns.
bool is_major_change(const sight::RosterEntry& before, const sight::RosterEntry& after) {
    return before.seat != after.seat || before.team != after.team || before.name != after.name ||
           before.wing != after.wing || before.leads_wing != after.leads_wing;
}

bool differs_in_more_than_score(const sight::RosterEntry& before, const sight::RosterEntry& after) {
    const auto& [name, seat, team, ship_class, ready, ping_ms, score, wing, leads_wing] = after;
    return is_major_change(before, after) || ship_class != before.ship_class || ready != before.ready ||
           ping_ms != before.ping_ms;
}

// A new phase must be known at once, but points may wait.
bool is_urgent_change(sim::RoundStatus before, const sim::RoundStatus& after) {
    before.team_points = after.team_points;
    return before != after;
}

template <typename Item>
std::vector<Item> take_first(std::span<const Item>& items, std::size_t most) {
    const std::span<const Item> taken = items.first(std::min(items.size(), most));
    items = items.subspan(taken.size());
    return {taken.begin(), taken.end()};
}

// Splits them over as many messages as they need. The status is in the last, so that results show with exact scores.
std::vector<EncodedMessage> encode_update(std::span<const protocol::RosterRow> rows,
                                          std::span<const protocol::ScoreChange> scores,
                                          std::optional<sim::RoundStatus> status) {
    std::vector<EncodedMessage> messages;
    while (!rows.empty() || !scores.empty() || status) {
        protocol::MatchUpdate update{.rows = take_first(rows, protocol::MatchUpdate::max_rows)};
        if (update.rows.size() <= protocol::MatchUpdate::max_rows_with_scores && rows.empty()) {
            update.scores = take_first(scores, protocol::MatchUpdate::max_scores);
        }
        if (rows.empty() && scores.empty()) update.status = std::exchange(status, std::nullopt);
        messages.push_back(encode_shared(std::move(update)));
    }
    return messages;
}

}  // namespace

void RosterBroadcaster::begin_round(const sim::RoundStatus& status) {
    protocol::reset_for_round(roster_);
    status_ = status;
    whole_roster_.reset();
}

std::vector<EncodedMessage> RosterBroadcaster::changes(const sight::Roster& roster, const sim::RoundStatus& status) {
    const bool is_urgent = is_urgent_change(status_, status);
    if (++calls_since_sent_ < calls_between_updates(roster.size()) && !is_urgent) return {};
    const std::size_t calls = std::exchange(calls_since_sent_, 0);

    const std::vector<protocol::RosterRow> rows = changed_rows(roster, calls * minor_changes_per_call);
    const std::vector<protocol::ScoreChange> scores = changed_scores(roster);
    if (!rows.empty() || !scores.empty()) whole_roster_.reset();
    const bool is_new_status = std::exchange(status_, status) != status;
    return encode_update(rows, scores, is_new_status ? std::optional(status) : std::nullopt);
}

std::vector<protocol::RosterRow> RosterBroadcaster::changed_rows(const sight::Roster& roster,
                                                                 std::size_t most_minor_changes) {
    roster_.resize(roster.size());
    std::vector<protocol::RosterRow> rows;
    std::size_t minor_changes = 0;
    const std::size_t first = next_minor_row_;
    for (std::size_t i = 0; i < roster.size(); ++i) {
        const std::size_t id = (first + i) % roster.size();
        if (!differs_in_more_than_score(roster_[id], roster[id])) continue;
        if (!is_major_change(roster_[id], roster[id])) {
            if (minor_changes == most_minor_changes) continue;
            ++minor_changes;
            next_minor_row_ = id + 1;
        }
        rows.push_back(
            {.id = static_cast<ShipId>(id), .renamed = roster_[id].name != roster[id].name, .entry = roster[id]});
        roster_[id] = roster[id];
    }
    return rows;
}

std::vector<protocol::ScoreChange> RosterBroadcaster::changed_scores(const sight::Roster& roster) {
    std::vector<protocol::ScoreChange> changes;
    for (std::size_t id = 0; id < roster.size(); ++id) {
        const sim::Score& now = roster[id].score;
        if (roster_[id].score == now) continue;
        const auto [points, kills, deaths] = std::exchange(roster_[id].score, now);
        changes.push_back({static_cast<ShipId>(id), {now.points - points, now.kills - kills, now.deaths - deaths}});
    }
    return changes;
}

const std::vector<EncodedMessage>& RosterBroadcaster::whole_roster() {
    if (!whole_roster_) {
        std::vector<protocol::RosterRow> rows;
        for (std::size_t id = 0; id < roster_.size(); ++id) {
            if (roster_[id].seat == sight::SeatState::empty) continue;
            rows.push_back({.id = static_cast<ShipId>(id), .renamed = true, .entry = roster_[id]});
        }
        whole_roster_ = encode_update(rows, {}, std::nullopt);
    }
    return *whole_roster_;
}

}  // namespace farplane::match
