#include "server/status/status_json.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "server/settings/keywords.hpp"
#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"

namespace farplane::status {
namespace {

using Json = nlohmann::ordered_json;
using namespace std::chrono_literals;

constexpr int format_version = 1;

net::HostAndPort agones_address_in(const Json& status) {
    const Json& ports = status.at("ports");
    const auto is_game = [](const Json& port) { return port.value("name", "") == "game"; };
    const auto named = std::find_if(ports.begin(), ports.end(), is_game);
    const std::int64_t port = (named == ports.end() ? ports.at(0) : *named).at("port");
    if (port < 1 || port > UINT16_MAX) throw BadInput("not a port");
    return {net::parse_host_and_port(status.at("address").get<std::string>()).host, static_cast<std::uint16_t>(port)};
}

Json json_of(const sight::RosterEntry& entry) {
    return {{"name", entry.name},
            {"ai", entry.seat == sight::SeatState::ai},
            {"team", settings::keyword_of(entry.team)},
            {"points", entry.score.points},
            {"kills", entry.score.kills},
            {"deaths", entry.score.deaths}};
}

Json team_points(const sim::RoundStatus& round) {
    return {{"red", round.team_points[0]}, {"blue", round.team_points[1]}};
}

std::string text_of(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string to_json(const StatusReport& report) {
    Json people = Json::array();
    for (const PersonStatus& person : report.people) {
        Json& json = people.emplace_back(json_of(person.entry));
        json["spectator"] = person.spectator;
        json["ping_ms"] = person.entry.ping_ms;
        json["loss"] = person.loss;
        json["connected_s"] = person.connected_for / 1s;
    }
    for (const sight::RosterEntry& ship : report.ai_ships) people.push_back(json_of(ship));
    const net::A2sInfo& info = report.info;
    return text_of({{"format", format_version},
                    {"name", info.name},
                    {"version", info.version},
                    {"protocol", info.protocol},
                    {"port", info.port},
                    {"password", info.has_password},
                    {"draining", report.draining},
                    {"mode", info.mode},
                    {"arena", info.arena},
                    {"phase", settings::keyword_of(report.round.phase)},
                    {"paused", report.round.is_paused()},
                    {"seconds_left", report.phase_left / 1s},
                    {"score_limit", report.round.score_limit},
                    {"team_points", team_points(report.round)},
                    {"players", info.players},
                    {"max_players", info.max_players},
                    {"spectators", report.spectators()},
                    {"ai_ships", info.ai_ships},
                    {"roster", people}});
}

AgonesStatus agones_status_in(const std::string& json) {
    AgonesStatus found;
    try {
        config::check_json_nesting(json);
        const Json status = Json::parse(json).at("status");
        found.state = status.at("state");
        found.address = agones_address_in(status);
        return found;
    } catch (const std::exception&) {
        // A server that has not been scheduled yet has a state, but no address.
        return found;
    }
}

}  // namespace farplane::status
