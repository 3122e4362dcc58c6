#include "server/settings/load_settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/config/toml_value.hpp"
#include "shared/directory/proof.hpp"
#include "shared/sim/data/missions.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::settings {
namespace {

using Texts = std::vector<std::string>;

constexpr std::size_t max_directories = 8;

// What a message about the setting starts with.
std::string origin_label(const ServerSettings& settings, std::string_view name) {
    const auto origin = settings.origins.find(name);
    if (origin == settings.origins.end()) return std::string(name);
    const bool is_place_in_file = origin->second.find(':') != std::string::npos;
    return is_place_in_file ? fmt::format("{}: {}", origin->second, name) : origin->second;
}

void with_origin_in_errors(const ServerSettings& settings, std::string_view name, const std::function<void()>& action) {
    try {
        action();
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", origin_label(settings, name), error.what()));
    }
}

std::string text_of(const config::TomlValue& value, Setting::Type type) {
    using enum Setting::Type;
    if (type == number || (type == quantity && !value.is_text()))
        return std::to_string(value.integer(INT64_MIN, INT64_MAX));
    if (type == boolean) return value.boolean() ? "true" : "false";
    const std::string written = value.text();
    const bool beside_file = (type == path || type == path_list) && !written.empty() && !written.starts_with("~/");
    return beside_file ? value.path().string() : written;
}

void read_file_into(ServerSettings& settings, const std::filesystem::path& file) {
    const config::TomlValue table = config::TomlValue::load(file);
    for (const Setting& setting : settings_of(settings)) {
        const auto value = table.find(setting.name);
        if (!value) continue;
        Texts texts;
        for (const config::TomlValue& item : setting.is_list() ? value->items() : std::vector{*value}) {
            texts.push_back(text_of(item, setting.type));
        }
        settings.origins[std::string(setting.name)] = value->place();
        with_origin_in_errors(settings, setting.name, [&] { setting.set(texts); });
    }
    table.reject_unknown_keys();
}

void read_words_into(ServerSettings& settings, const Setting& setting, const std::string& origin, const Texts& words) {
    settings.origins[std::string(setting.name)] = origin;
    with_origin_in_errors(settings, setting.name, [&] { setting.set_from_words(words); });
}

std::vector<ArenaId> arenas_called(const std::string& name, const sim::Content& content) {
    return name.empty() ? sim::listed_arenas(content) : std::vector{parse_arena(name, content)};
}

sim::ModeId mode_of(const RoundSpec& entry, const ServerSettings& settings, const sim::Content& content) {
    const RotationSpec& spec = settings.rotation;
    sim::ModeId mode{};
    if (spec.mission) {
        with_origin_in_errors(settings, "mission", [&] { mode = parse_mission(*spec.mission, content); });
    } else {
        with_origin_in_errors(settings, spec.mode ? "mode" : "rotation",
                              [&] { mode = parse_mode(spec.mode.value_or(entry.mode), content); });
    }
    return mode;
}

// Whether listening on `host` takes the port on `other` too.
bool takes_port_of(const net::IpAddress& host, const net::IpAddress& other) {
    if (host == net::any_ipv4_host) return other.is_ipv4();
    if (host == net::loopback_host && other == net::ipv6_loopback_host) return true;
    return host == net::any_host || host == other;
}

}  // namespace

ServerSettings load_settings(const SettingSources& sources) {
    ServerSettings settings;
    if (sources.file) read_file_into(settings, *sources.file);
    const std::vector<Setting> table = settings_of(settings);
    for (const Setting& setting : table) {
        // Compose and Helm write an empty variable for a value that nobody gave.
        const auto given = sources.variables.find(setting.variable());
        if (given != sources.variables.end() && !given->second.empty()) {
            read_words_into(settings, setting, given->first, {given->second});
        }
    }
    for (const Setting& setting : table) {
        const auto given = sources.flags.find(std::string(setting.name));
        if (given != sources.flags.end()) read_words_into(settings, setting, setting.flag(), given->second);
    }
    check_settings(settings);
    return settings;
}

void plan_rotation(ServerSettings& settings, const content::Library& library) {
    const sim::Content& content = library.content();
    const RotationSpec& spec = settings.rotation;
    std::vector<match::RotationEntry> entries;
    const std::vector<RoundSpec> rounds = spec.mission ? std::vector<RoundSpec>(1) : spec.entries;
    for (const RoundSpec& entry : rounds) {
        const sim::ModeId mode = mode_of(entry, settings, content);
        std::vector<ArenaId> arenas;
        with_origin_in_errors(settings, "rotation", [&] { arenas = arenas_called(entry.arena, content); });
        if (spec.arena) with_origin_in_errors(settings, "arena", [&] { arenas = arenas_called(*spec.arena, content); });
        if (const std::optional<ArenaId> own = sim::own_arena(content[mode])) arenas = {*own};
        std::string rule_set;
        if (!entry.rule_set.empty())
            with_origin_in_errors(settings, "rotation", [&] { rule_set = library.parse_rule_set(entry.rule_set); });
        if (spec.rule_set)
            with_origin_in_errors(settings, "rules", [&] { rule_set = library.parse_rule_set(*spec.rule_set); });
        for (const ArenaId arena : arenas) entries.push_back({mode, arena, rule_set});
    }
    settings.match.rotation = std::move(entries);
}

void check_settings(const ServerSettings& settings) {
    if (settings.rotation.entries.empty()) throw BadInput(origin_label(settings, "rotation") + ": must not be empty");
    if (settings.reserved_slots > settings.match.max_players) {
        throw BadInput(fmt::format("{}: must not be more than max_players, which is {}",
                                   origin_label(settings, "reserved_slots"), settings.match.max_players));
    }
    if (settings.directories.size() > max_directories) {
        throw BadInput(
            fmt::format("{}: may name {} directories", origin_label(settings, "directory"), max_directories));
    }
    if (!settings.fleet_token.empty() && settings.fleet_token.size() < directory::min_fleet_token_bytes) {
        const bool is_from_file = settings.origins.contains("fleet_token_file");
        throw BadInput(fmt::format("{}: a fleet token must have at least {} bytes",
                                   origin_label(settings, is_from_file ? "fleet_token_file" : "fleet_token"),
                                   directory::min_fleet_token_bytes));
    }
    const std::uint16_t rcon_port = settings.rcon_address().port;
    const bool same_host =
        takes_port_of(settings.http_bind, settings.rcon_bind) || takes_port_of(settings.rcon_bind, settings.http_bind);
    if (!settings.rcon_password.empty() && rcon_port != 0 && settings.http_port == rcon_port && same_host) {
        throw BadInput(fmt::format("{}: RCON uses TCP port {} too: choose another, or set rcon_port",
                                   origin_label(settings, "http_port"), rcon_port));
    }
}

std::vector<std::string> keep_restart_settings(ServerSettings& wanted, ServerSettings running) {
    const std::vector<Setting> before = settings_of(running);
    Texts kept;
    const std::vector<Setting> after = settings_of(wanted);
    for (std::size_t row = 0; row < after.size(); ++row) {
        const Setting& setting = after[row];
        const Texts values = before[row].get();
        if (setting.applies != Setting::Applies::restart || setting.get() == values) continue;
        setting.set(values);
        kept.emplace_back(setting.name);
    }
    return kept;
}

std::string show_settings(ServerSettings settings) {
    std::string text;
    for (const Setting& setting : settings_of(settings)) {
        const std::string value = setting.shown();
        text += value.empty() ? fmt::format("# {}", setting.name) : fmt::format("{} = {}", setting.name, value);
        const auto origin = settings.origins.find(setting.name);
        if (origin != settings.origins.end()) {
            text += "  # from " + printable(origin->second);
        } else if (value.empty()) {
            text += " is not set";
        }
        text += '\n';
    }
    return text;
}

}  // namespace farplane::settings
