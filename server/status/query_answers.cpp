#include "server/status/query_answers.hpp"

#include <algorithm>

#include "server/log/keywords.hpp"

namespace farplane {
namespace {

// The best come first, since only 255 fit. Anyone may ask, so a private server lists nobody.
std::vector<A2sPlayer> players_in(const StatusReport& report) {
    std::vector<A2sPlayer> players;
    if (report.is_private) return players;
    for (const PersonStatus& person : report.people) {
        if (!person.spectator) players.push_back({person.entry.name, person.entry.score.points, person.connected_for});
    }
    for (const RosterEntry& ship : report.ai_ships) players.push_back({ship.name, ship.score.points});
    std::ranges::stable_sort(players, std::greater(), &A2sPlayer::score);
    return players;
}

std::vector<A2sRule> rules_in(const StatusReport& report) {
    using std::to_string;
    const A2sInfo& info = report.info;
    return {{"players", to_string(info.players)},
            {"max_players", to_string(info.max_players)},
            {"spectators", to_string(report.spectators())},
            {"ai_ships", to_string(info.ai_ships)},
            {"mode", info.mode},
            {"arena", info.arena},
            {"phase", std::string(keyword_of(report.round.phase))},
            {"seconds_left", to_string(report.phase_left / std::chrono::seconds(1))},
            {"score_limit", to_string(report.round.score_limit)},
            {"friendly_fire", to_string(report.setup.friendly_fire)},
            {"draining", to_string(report.draining)},
            {"protocol", to_string(info.protocol)}};
}

Bytes reply_to(A2sQuery query, const StatusReport& report) {
    if (query == A2sQuery::info) return encode(report.info);
    return query == A2sQuery::players ? encode(players_in(report)) : encode(rules_in(report));
}

}  // namespace

std::span<const Bytes> QueryAnswers::answer(A2sQuery query) {
    if (auto latest = board_.latest(); latest != report_) {
        report_ = std::move(latest);
        replies_.clear();
    }
    std::vector<Bytes>& reply = replies_[query];
    if (reply.empty()) reply = split_a2s_reply(reply_to(query, *report_), ++replies_built_);
    return reply;
}

}  // namespace farplane
