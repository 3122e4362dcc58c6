#include "server/match/newsroom.hpp"

#include <algorithm>

namespace farplane {
namespace {

// Changes of score, class, readiness and ping take turns. This many a bulletin keeps up with 1,024 fighting players.
constexpr std::size_t max_minor_rows = 28;
constexpr std::size_t max_waiting_lines = 8 * Chat::max_lines;

bool is_major_change(const RosterEntry& before, const RosterEntry& after) {
    return before.seat != after.seat || before.team != after.team || before.name != after.name;
}

// The last letter carries the rest of the bulletin.
std::vector<Letter> paged(std::span<const RosterRow> rows, Bulletin last) {
    std::vector<Letter> letters;
    for (; rows.size() > Bulletin::max_rows; rows = rows.subspan(Bulletin::max_rows)) {
        letters.push_back(letter_of(Bulletin{.rows{rows.begin(), rows.begin() + Bulletin::max_rows}}));
    }
    last.rows.assign(rows.begin(), rows.end());
    if (!rows.empty() || last.status || last.has_battle) letters.push_back(letter_of(std::move(last)));
    return letters;
}

}  // namespace

void Newsroom::start_round(const RoundStatus& status) {
    reset_for_round(published_);
    status_ = status;
    back_issues_.reset();
}

bool Newsroom::post(const ChatLine& line) {
    std::deque<ChatLine>& waiting =
        waiting_lines_[index_of(line.channel == ChatChannel::team ? line.team : Team::none)];
    if (waiting.size() >= max_waiting_lines) {
        if (line.channel != ChatChannel::server) return false;
        waiting.pop_front();
    }
    waiting.push_back(line);
    return true;
}

std::vector<Newsroom::Dispatch> Newsroom::publish(const Roster& roster, const RoundStatus& status,
                                                  const std::vector<Cluster>* battle) {
    // The results must be exact as soon as they show.
    std::size_t minor_rows_left = status.phase == Phase::results ? roster.size() : max_minor_rows;
    published_.resize(roster.size());
    std::vector<RosterRow> rows;
    for (std::size_t i = 0, first = next_row_; i < roster.size(); ++i) {
        const std::size_t id = (first + i) % roster.size();
        if (published_[id] == roster[id]) continue;
        if (!is_major_change(published_[id], roster[id])) {
            if (minor_rows_left == 0) continue;
            --minor_rows_left;
            next_row_ = id + 1;
        }
        rows.push_back({static_cast<ShipId>(id), published_[id].name != roster[id].name, roster[id]});
        published_[id] = roster[id];
    }
    if (!rows.empty()) back_issues_.reset();

    Bulletin rest{.has_battle = battle != nullptr};
    if (battle != nullptr) rest.battle = *battle;
    if (status != status_) rest.status = status_ = status;

    std::vector<Dispatch> dispatches;
    for (Letter& letter : paged(rows, std::move(rest))) dispatches.push_back({std::move(letter), std::nullopt});
    for (const Team audience : {Team::none, Team::red, Team::blue}) publish_chat(audience, dispatches);
    return dispatches;
}

void Newsroom::publish_chat(Team audience, std::vector<Dispatch>& dispatches) {
    std::deque<ChatLine>& waiting = waiting_lines_[index_of(audience)];
    if (waiting.empty()) return;
    const auto end = waiting.begin() + std::min<std::ptrdiff_t>(std::ssize(waiting), Chat::max_lines);
    dispatches.push_back(
        {letter_of(Chat{{waiting.begin(), end}}), audience == Team::none ? std::nullopt : std::optional(audience)});
    waiting.erase(waiting.begin(), end);
}

const std::vector<Letter>& Newsroom::back_issues() {
    if (!back_issues_) {
        std::vector<RosterRow> rows;
        for (std::size_t id = 0; id < published_.size(); ++id) {
            if (published_[id].seat != Seat::empty) rows.push_back({static_cast<ShipId>(id), true, published_[id]});
        }
        back_issues_ = paged(rows, {});
    }
    return *back_issues_;
}

}  // namespace farplane
