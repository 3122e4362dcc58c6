#include "client/bots/json/reading_json.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "client/bots/json/period_json.hpp"
#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"

namespace farplane::bots {
namespace {

constexpr auto status_counts = std::to_array<std::pair<const char*, std::size_t BotStatus::*>>({
    {"in_sessions", &BotStatus::in_sessions},
    {"connecting", &BotStatus::connecting},
    {"downloading", &BotStatus::downloading},
    {"playing", &BotStatus::playing},
    {"in_match", &BotStatus::in_match},
    {"churning", &BotStatus::churning},
    {"kept_out", &BotStatus::kept_out},
});

Json status_json(const BotStatus& status) {
    Json json{{"silence_us", micros_json(status.silence)},
              {"name", status.server_name},
              {"key", key_json(status.server_key)},
              {"mode", status.mode}};
    for (const auto& [name, member] : status_counts) json[name] = status.*member;
    return json;
}

BotStatus read_status(const Json& json) {
    BotStatus status{.silence = read_optional_micros(json.at("silence_us")),
                     .server_name = read_text(json.at("name")),
                     .server_key = read_key(json.at("key")),
                     .mode = read_text(json.at("mode"))};
    for (const auto& [name, member] : status_counts) status.*member = read_whole(json.at(name));
    return status;
}

}  // namespace

std::string reading_json(const Reading& reading) {
    Json json{{"period", raw_json(reading.period)}, {"servers", Json::array()}, {"interrupted", reading.interrupted}};
    for (const BotStatus& status : reading.servers) json["servers"].push_back(status_json(status));
    return json.dump();
}

Reading parse_reading(std::string_view text, std::size_t servers) {
    try {
        config::check_json_nesting(text);
        const Json json = Json::parse(text);
        Reading reading{.period = read_period(json.at("period")), .interrupted = json.at("interrupted").get<bool>()};
        for (const Json& status : json.at("servers")) reading.servers.push_back(read_status(status));
        if (reading.servers.size() != servers || reading.period.by_server.size() != servers)
            throw BadInput("they are of other servers");
        return reading;
    } catch (const std::exception& error) {
        throw Failure(fmt::format("a generator sent figures that cannot be read ({})", error.what()));
    }
}

}  // namespace farplane::bots
