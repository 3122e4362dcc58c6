#include "client/bots/json/period_json.hpp"

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

constexpr std::uint64_t longest_run_us = Histogram::Micros(std::chrono::years(10)).count();

// What is zero or empty is left out.
Json measurements_json(const Measurements& measured) {
    Json json = Json::object();
    for (const CountField& field : count_fields()) {
        if (measured.counts.*field.member > 0) json[field.name] = measured.counts.*field.member;
    }
    for (const DelayField& field : delay_fields()) {
        for (const auto& [value, count] : (measured.*field.member).bins())
            json[field.name].push_back(Json::array({value.count(), count}));
    }
    for (const auto& [cause, counted] : measured.refusals)
        json["refusals"][cause] = {{"count", counted.count}, {"why", counted.why}};
    for (const auto& [cause, counted] : measured.drops)
        json["drops"][cause] = {{"count", counted.count}, {"why", counted.why}};
    for (const ServerCountField& field : server_count_fields()) {
        if (measured.server.*field.member > 0) json["server"][field.name] = measured.server.*field.member;
    }
    for (const auto& [stage, micros] : measured.server.tick_stage_us) json["tick_stage_us"][stage] = micros;
    return json;
}

std::uint64_t read_count(const Json& object, std::string_view key) {
    const Json& count = optional_at(object, key);
    return count.is_null() ? 0 : read_whole(count);
}

Measurements read_measurements(const Json& json) {
    Measurements measured{.refusals = read_disconnects(optional_at(json, "refusals")),
                          .drops = read_disconnects(optional_at(json, "drops"))};
    for (const CountField& field : count_fields()) measured.counts.*field.member = read_count(json, field.name);
    for (const DelayField& field : delay_fields()) {
        for (const Json& bin : optional_at(json, field.name)) {
            const Histogram::Micros value(read_whole(bin.at(0), Histogram::longest.count()));
            (measured.*field.member).add(value, read_whole(bin.at(1)));
        }
    }
    for (const ServerCountField& field : server_count_fields())
        measured.server.*field.member = read_count(optional_at(json, "server"), field.name);
    for (const auto& [stage, micros] : optional_at(json, "tick_stage_us").items())
        measured.server.tick_stage_us[printable(stage)] = read_whole(micros);
    return measured;
}

}  // namespace

Json raw_json(const Period& period) {
    Json json = measurements_json(period.measured);
    json["length_us"] = micros_json(period.length);
    json["overloaded"] = period.overloaded;
    for (const auto& [name, share] : period.by_group) json["by_group"][name] = measurements_json(share);
    for (const Measurements& share : period.by_server) json["by_server"].push_back(measurements_json(share));
    return json;
}

Period read_period(const Json& json) {
    Period period{.length = read_micros(json.at("length_us")),
                  .measured = read_measurements(json),
                  .overloaded = json.at("overloaded").get<bool>()};
    for (const auto& [name, share] : optional_at(json, "by_group").items())
        period.by_group[printable(name)] = read_measurements(share);
    for (const Json& share : optional_at(json, "by_server")) period.by_server.push_back(read_measurements(share));
    return period;
}

DisconnectsByCause read_disconnects(const Json& json) {
    DisconnectsByCause disconnects;
    for (const auto& [cause, counted] : json.items())
        disconnects[printable(cause)] = {read_whole(counted.at("count")), read_text(counted.at("why"))};
    return disconnects;
}

Json key_json(const std::optional<net::PublicKey>& key) { return key ? Json(net::to_string(*key)) : Json(); }

std::optional<net::PublicKey> read_key(const Json& json) {
    return json.is_null() ? std::nullopt : net::parse_public_key(read_text(json));
}

Json micros_json(std::optional<Duration> duration) { return duration ? Json(whole_micros(*duration)) : Json(); }

Duration read_micros(const Json& json) { return Histogram::Micros(read_whole(json, longest_run_us)); }

std::optional<Duration> read_optional_micros(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(read_micros(json));
}

std::uint64_t read_whole(const Json& json, std::uint64_t most) {
    if (!json.is_number_unsigned() || json.get<std::uint64_t>() > most)
        throw BadInput("a number in it is out of range");
    return json.get<std::uint64_t>();
}

std::string read_text(const Json& json) { return printable(json.get<std::string>()); }

const Json& optional_at(const Json& object, std::string_view key) {
    static const Json null;
    const auto found = object.find(key);
    return found == object.end() ? null : *found;
}

}  // namespace farplane::bots
