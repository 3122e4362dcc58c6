#include "server/match/replication/roster_broadcaster.hpp"

#include <span>
#include <utility>

namespace farplane::match {
namespace {

// Changes of score, class, readiness and ping take turns. This many at a time keeps up with 1,024 fighting players.
constexpr std::size_t max_minor_changes = 28;

// These go out at once.
bool is_major_change(const sight::RosterEntry& before, const sight::RosterEntry& after) {
    return before.seat != after.seat || before.team != after.team || before.name != after.name;
}

// Splits the rows over as many messages as they need. The last is `last`, with whatever else that holds.
std::vector<EncodedMessage> encode_rows(std::span<const protocol::RosterRow> rows, protocol::MatchUpdate last) {
    std::vector<EncodedMessage> messages;
    for (; rows.size() > protocol::MatchUpdate::max_rows; rows = rows.subspan(protocol::MatchUpdate::max_rows)) {
        messages.push_back(
            encode_shared(protocol::MatchUpdate{.rows{rows.begin(), rows.begin() + protocol::MatchUpdate::max_rows}}));
    }
    last.rows.assign(rows.begin(), rows.end());
    if (!rows.empty() || last.status || last.has_battle) messages.push_back(encode_shared(std::move(last)));
    return messages;
}

}  // namespace

void RosterBroadcaster::begin_round(const sim::RoundStatus& status) {
    protocol::reset_for_round(roster_);
    status_ = status;
    whole_roster_.reset();
}

std::vector<EncodedMessage> RosterBroadcaster::changes(const sight::Roster& roster, const sim::RoundStatus& status,
                                                       const std::vector<sight::Cluster>* clusters) {
    // The results must be exact as soon as they show.
    const bool send_all = status.phase == sim::Phase::results;
    const std::vector<protocol::RosterRow> rows = changed_rows(roster, send_all ? roster.size() : max_minor_changes);
    if (!rows.empty()) whole_roster_.reset();

    protocol::MatchUpdate last{.has_battle = clusters != nullptr};
    if (clusters != nullptr) last.battle = *clusters;
    if (status != status_) {
        status_ = status;
        last.status = status;
    }
    return encode_rows(rows, std::move(last));
}

std::vector<protocol::RosterRow> RosterBroadcaster::changed_rows(const sight::Roster& roster,
                                                                 std::size_t most_minor_changes) {
    roster_.resize(roster.size());
    std::vector<protocol::RosterRow> rows;
    std::size_t minor_changes = 0;
    const std::size_t first = next_minor_row_;
    for (std::size_t i = 0; i < roster.size(); ++i) {
        const std::size_t id = (first + i) % roster.size();
        if (roster_[id] == roster[id]) continue;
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

const std::vector<EncodedMessage>& RosterBroadcaster::whole_roster() {
    if (!whole_roster_) {
        std::vector<protocol::RosterRow> rows;
        for (std::size_t id = 0; id < roster_.size(); ++id) {
            if (roster_[id].seat == sight::SeatState::empty) continue;
            rows.push_back({.id = static_cast<ShipId>(id), .renamed = true, .entry = roster_[id]});
        }
        whole_roster_ = encode_rows(rows, {});
    }
    return *whole_roster_;
}

}  // namespace farplane::match
