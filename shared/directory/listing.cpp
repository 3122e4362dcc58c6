#include "shared/directory/listing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::directory {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_addresses = 2;

// Far more values than the largest listing has. Without a limit, "[0,0,0..." would take 8 times its size to hold.
constexpr std::size_t max_json_values = 64 * max_listed_servers;

// Each of these reads a value that is missing, or of another type, as empty.

const Json& member(const Json& object, const char* name) {
    static const Json missing;
    const auto found = object.find(name);
    return found == object.end() ? missing : *found;
}

std::string text_in(const Json& value) { return value.is_string() ? value.get<std::string>() : std::string(); }
bool flag_in(const Json& value) { return value.is_boolean() && value.get<bool>(); }

std::uint32_t number_in(const Json& value, std::uint32_t most) {
    if (!value.is_number_unsigned()) return 0;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(value.get<std::uint64_t>(), most));
}

int count_in(const Json& value) { return static_cast<int>(number_in(value, max_described_count)); }

std::vector<std::string> texts_in(const Json& array, std::size_t most) {
    std::vector<std::string> texts;
    if (!array.is_array()) return texts;
    for (std::size_t i = 0; i < std::min(array.size(), most); ++i) texts.push_back(text_in(array[i]));
    return texts;
}

// Never a name, which would have the reader look up whatever the directory chose.
std::optional<net::Address> parse_listed_address(std::string_view text) {
    try {
        const net::HostAndPort name = net::parse_host_and_port(text);
        const std::optional<net::IpAddress> host = net::parse_ip_address(name.host);
        return host ? std::optional(net::Address{*host, name.port}) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

Description read_description(const Json& entry) {
    return cleaned({.info = {.name = text_in(member(entry, "name")),
                             .arena = text_in(member(entry, "arena")),
                             .mode = text_in(member(entry, "mode")),
                             .version = text_in(member(entry, "version")),
                             .protocol = count_in(member(entry, "protocol")),
                             .players = count_in(member(entry, "players")),
                             .max_players = count_in(member(entry, "max_players")),
                             .ai_ships = count_in(member(entry, "ai_ships")),
                             .has_password = flag_in(member(entry, "password")),
                             .instance = number_in(member(entry, "instance"), UINT32_MAX)},
                    .player_names = texts_in(member(entry, "player_names"), max_named_players)});
}

std::optional<ListedServer> read_server(const Json& entry) {
    const std::optional<net::PublicKey> key = net::parse_public_key(text_in(member(entry, "key")));
    if (!key) return std::nullopt;
    ListedServer server{.key = *key, .direct = flag_in(member(entry, "direct"))};
    for (const std::string& text : texts_in(member(entry, "addresses"), max_addresses)) {
        if (const auto address = parse_listed_address(text)) server.addresses.push_back(*address);
    }
    if (server.addresses.empty()) return std::nullopt;
    server.description = read_description(entry);
    return server;
}

// Every value but the first follows a comma or an opening bracket.
std::size_t most_values_in(std::string_view json) {
    std::size_t values = 1;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const char c = json[i];
        if (in_string && c == '\\') ++i;
        if (c == '"') in_string = !in_string;
        if (!in_string && (c == ',' || c == '[' || c == '{')) ++values;
    }
    return values;
}

}  // namespace

Description cleaned(Description description) {
    net::A2sInfo& info = description.info;
    info.name = clean_text(info.name, max_title_bytes);
    info.arena = clean_text(info.arena, max_title_bytes);
    info.mode = clean_text(info.mode, max_keyword_bytes);
    info.version = clean_text(info.version, max_keyword_bytes);
    info.port = 0;
    for (int* count : {&info.protocol, &info.players, &info.max_players, &info.ai_ships}) {
        *count = std::clamp(*count, 0, max_described_count);
    }

    std::vector<std::string>& names = description.player_names;
    names.resize(info.has_password ? 0 : std::min(names.size(), max_named_players));
    for (std::string& name : names) name = clean_text(name, max_player_name_bytes);
    std::erase(names, "");
    return description;
}

std::string to_json(const ListedServer& server) {
    const net::A2sInfo& info = server.description.info;
    std::vector<std::string> addresses;
    addresses.reserve(server.addresses.size());
    for (const net::Address& address : server.addresses) addresses.push_back(net::to_string(address));
    const auto quoted = [](const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); };
    return fmt::format(R"({{"name":{},"address":{},"addresses":{},"key":"{}","direct":{},"players":{},)"
                       R"("max_players":{},"ai_ships":{},"mode":{},"arena":{},"password":{},"version":{},)"
                       R"("protocol":{},"instance":{},"player_names":{}}})",
                       quoted(info.name), quoted(addresses.at(0)), quoted(addresses), net::to_string(server.key),
                       server.direct, info.players, info.max_players, info.ai_ships, quoted(info.mode),
                       quoted(info.arena), info.has_password, quoted(info.version), info.protocol, info.instance,
                       quoted(server.description.player_names));
}

std::string listing_json(std::span<const std::string_view> servers, std::size_t total) {
    return fmt::format("{{\"total\":{},\"servers\":[\n{}\n]}}\n", total, fmt::join(servers, ",\n"));
}

Listing parse_listing(std::string_view json) {
    if (json.size() > max_listing_bytes || most_values_in(json) > max_json_values) {
        throw BadInput("the list of servers is too large");
    }
    try {
        config::check_json_nesting(json);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("the list of servers {}", error.what()));
    }
    const Json document = Json::parse(json, nullptr, false);
    const Json& entries = member(document, "servers");
    if (!entries.is_array()) throw BadInput("this is not a directory's list of servers");

    Listing listing;
    for (const Json& entry : entries) {
        if (listing.servers.size() == max_listed_servers) break;
        if (auto server = read_server(entry)) listing.servers.push_back(std::move(*server));
    }
    listing.skipped = entries.size() - listing.servers.size();
    listing.total = std::max<std::size_t>(number_in(member(document, "total"), UINT32_MAX), entries.size());
    return listing;
}

}  // namespace farplane::directory
