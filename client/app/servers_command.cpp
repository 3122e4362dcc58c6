#include "client/app/servers_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "client/app/user_files.hpp"
#include "client/browser/directory_source.hpp"
#include "client/browser/server_browser.hpp"
#include "client/browser/server_order.hpp"
#include "client/ui/settings_file.hpp"
#include "shared/system/files.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::app {
namespace {

using browser::ServerEntry;

constexpr Duration search_poll_interval = std::chrono::milliseconds(2);

browser::ServerSources sources_for(const ServersOptions& options) {
    browser::ServerSources sources;
    for (const std::string& url : options.directories) sources.directories.push_back(browser::checked_directory(url));
    if (sources.directories.empty()) sources = ui::server_sources(ui::load_settings(UserFiles{}.settings()));
    sources.lan = options.lan;
    return sources;
}

browser::SearchResults search_to_the_end(const browser::ServerSources& sources) {
    browser::ServerSearch search(sources);
    browser::SearchResults results;
    for (search.update(results); !results.finished; search.update(results))
        std::this_thread::sleep_for(search_poll_interval);
    return results;
}

// Those that are known to be up, most people first.
std::vector<ServerEntry> live_servers(std::vector<ServerEntry> servers) {
    std::erase_if(servers, [](const ServerEntry& server) { return !server.is_described(); });
    std::vector<ServerEntry> ordered;
    for (const std::size_t index : browser::page_of(servers, {}, 0, servers.size()).servers)
        ordered.push_back(std::move(servers[index]));
    return ordered;
}

std::string servers_json(const std::vector<ServerEntry>& servers, const std::vector<std::string>& problems) {
    using Object = nlohmann::ordered_json;
    Object rows = Object::array();
    for (const ServerEntry& server : servers) {
        const net::A2sInfo& info = server.info;
        const bool has_ping = server.state == ServerEntry::State::answered;
        const double ping_ms = std::chrono::duration<double, std::milli>(server.ping).count();
        rows.push_back({{"name", info.name},
                        {"address", to_string(server.name())},
                        {"players", info.players},
                        {"max_players", info.max_players},
                        {"ai_ships", info.ai_ships},
                        {"player_names", server.people},
                        {"mode", info.mode},
                        {"arena", info.arena},
                        {"password", info.has_password},
                        {"version", info.version},
                        {"protocol", info.protocol},
                        {"ping_ms", has_ping ? Object(ping_ms) : Object()},
                        {"key", server.invitation.key ? Object(to_string(*server.invitation.key)) : Object()},
                        {"invitation", to_string(server.invitation)}});
    }
    const Object document{{"version", 1}, {"servers", rows}, {"problems", problems}};
    return document.dump(2, ' ', false, Object::error_handler_t::replace) + "\n";
}

// The name comes last, where no script can upset the columns.
void print_servers(const std::vector<ServerEntry>& servers) {
    constexpr std::string_view columns = "{:>9}  {:>4}  {:>4}  {:8}  {:10}  {:21}  {}\n";
    fmt::print(columns, "People", "AI", "Ping", "Password", "Mode", "Address", "Name");
    for (const ServerEntry& server : servers) {
        const net::A2sInfo& info = server.info;
        const bool has_ping = server.state == ServerEntry::State::answered;
        fmt::print(columns, fmt::format("{}/{}", info.players, info.max_players), info.ai_ships,
                   has_ping ? std::to_string(server.ping / std::chrono::milliseconds(1)) : "?",
                   info.has_password ? "yes" : "no", printable(info.mode), to_string(server.name()),
                   printable(info.name));
    }
}

}  // namespace

ExitCode list_servers(const ServersOptions& options) {
    const browser::ServerSources sources = sources_for(options);
    if (sources == browser::ServerSources{})
        throw BadInput("there is nowhere to look: give --directory URL or --lan, or add a directory in the game");

    browser::SearchResults results = search_to_the_end(sources);
    const std::vector<ServerEntry> servers = live_servers(std::move(results.servers));
    if (!options.json.empty()) write_file(options.json, servers_json(servers, results.problems));
    if (options.json != "/dev/stdout") print_servers(servers);
    for (const std::string& problem : results.problems) fmt::print(stderr, "farplane: {}\n", problem);
    return servers.empty() && !results.problems.empty() ? ExitCode::failed : ExitCode::done;
}

}  // namespace farplane::app
