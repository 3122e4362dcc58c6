#include "server/status/query_answers.hpp"

#include <algorithm>

#include "server/settings/keywords.hpp"

namespace farplane::status {
namespace {

// The best come first, since only 255 fit. Anyone may ask, so a private server lists nobody.
std::vector<net::A2sPlayer> players_in(const StatusReport& report) {
    std::vector<net::A2sPlayer> players;
    if (report.is_private) return players;
    for (const PersonStatus& person : report.people) {
        if (!person.spectator) players.push_back({person.entry.name, person.entry.score.points, person.connected_for});
    }
    for (const sight::RosterEntry& ship : report.ai_ships) players.push_back({ship.name, ship.score.points});
    std::ranges::stable_sort(players, std::greater(), &net::A2sPlayer::score);
    return players;
}

std::vector<net::A2sRule> rules_in(const StatusReport& report) {
    const net::A2sInfo& info = report.info;
    return {{"players", std::to_string(info.players)},
            {"max_players", std::to_string(info.max_players)},
            {"spectators", std::to_string(report.spectators())},
            {"ai_ships", std::to_string(info.ai_ships)},
            {"mode", info.mode},
            {"arena", info.arena},
            {"phase", std::string(settings::keyword_of(report.round.phase))},
            {"seconds_left", std::to_string(report.phase_left / std::chrono::seconds(1))},
            {"score_limit", std::to_string(report.round.score_limit)},
            {"friendly_fire", std::to_string(report.setup.friendly_fire)},
            {"draining", std::to_string(report.draining)},
            {"protocol", std::to_string(info.protocol)}};
}

net::Bytes reply_to(net::A2sQuery query, const StatusReport& report) {
    if (query == net::A2sQuery::info) return encode(report.info);
    return query == net::A2sQuery::players ? encode(players_in(report)) : net::encode(rules_in(report));
}

}  // namespace

std::span<const net::Bytes> QueryAnswers::answer(net::A2sQuery query) {
    if (auto latest = board_.latest(); latest != report_) {
        report_ = std::move(latest);
        replies_.clear();
    }
    std::vector<net::Bytes>& reply = replies_[query];
    if (reply.empty()) reply = net::split_a2s_reply(reply_to(query, *report_), ++replies_built_);
    return reply;
}

}  // namespace farplane::status
