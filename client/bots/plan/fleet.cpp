#include "client/bots/plan/fleet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "shared/config/parse_number.hpp"
#include "shared/directory/listed_addresses.hpp"
#include "shared/http/http_client.hpp"
#include "shared/protocol/refusal.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

void require_own_servers(const FleetQuery& query, bool directory_is_private) {
    if (directory_is_private || !query.named.empty()) return;
    throw BadInput(
        fmt::format("{} is on the internet, and may list servers that are not yours: choose yours with "
                    "--named, which takes a part of their names",
                    query.directory.base));
}

// Nothing if a bot could join.
std::optional<std::string_view> obstacle_to(const directory::ListedServer& server, const FleetQuery& query) {
    const net::A2sInfo& info = server.description.info;
    if (server.addresses.empty()) return "is at an address that cannot be tested";
    if (info.protocol != protocol::protocol_version) return "is of another version";
    if (info.has_password && !query.has_password) return "needs a --password";
    if (info.players >= info.max_players) return "is full";
    return std::nullopt;
}

FleetServer fleet_server_of(const directory::ListedServer& listed, const directory::DirectoryUrl& url) {
    const net::A2sInfo& info = listed.description.info;
    FleetServer server{.invitation = {.key = listed.key}, .room = static_cast<double>(info.max_players - info.players)};
    for (const net::Address& address : listed.addresses)
        server.invitation.addresses.push_back({net::to_string(address.host), address.port});
    if (!listed.direct) server.invitation.directory = to_string(url);
    return server;
}

std::string metrics_url_of(std::string_view text, const FleetServer& server) {
    if (const auto port = config::parse_number<std::uint16_t>(text, 1, UINT16_MAX)) {
        const net::HostAndPort place{server.invitation.addresses.front().host, *port};
        return fmt::format("http://{}/metrics", net::to_string(place));
    }
    constexpr std::string_view scheme_end = "://";
    std::string url = fmt::format("{}{}", text.find(scheme_end) == std::string_view::npos ? "http://" : "", text);
    if (url.ends_with('/')) url.pop_back();
    const bool has_path = url.find('/', url.find(scheme_end) + scheme_end.size()) != std::string::npos;
    if (!has_path) url += "/metrics";
    try {
        http::check_url(url);
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("--server-metrics {}: {}", text, error.what()));
    }
    return url;
}

}  // namespace

std::vector<FleetServer> choose_servers(const directory::Listing& listing, const FleetQuery& query,
                                        bool directory_is_private) {
    require_own_servers(query, directory_is_private);
    const std::string wanted = folded(query.named);
    std::string why_none = query.named.empty() ? "it lists none" : fmt::format("none is named \"{}\"", query.named);
    std::vector<FleetServer> chosen;
    for (directory::ListedServer server : listing.servers) {
        const std::string& name = server.description.info.name;
        if (folded(name).find(wanted) == std::string::npos) continue;
        server.addresses = directory::believable_addresses(std::move(server.addresses), directory_is_private);
        if (const std::optional<std::string_view> obstacle = obstacle_to(server, query)) {
            why_none = fmt::format("\"{}\" {}", name, *obstacle);
        } else {
            chosen.push_back(fleet_server_of(server, query.directory));
        }
    }
    if (chosen.empty()) throw Failure(fmt::format("{} has no server to test: {}", query.directory.base, why_none));
    if (chosen.size() > max_fleet_servers) {
        throw BadInput(fmt::format("{} has {} servers, and a run may test {}: choose some with --named",
                                   query.directory.base, chosen.size(), max_fleet_servers));
    }
    std::ranges::sort(chosen, {}, [](const FleetServer& server) { return *server.invitation.key; });
    return chosen;
}

std::vector<FleetServer> find_servers(const FleetQuery& query) {
    std::string text;
    try {
        text =
            http::get(query.directory.listing_url(), {.max_bytes = directory::max_listing_bytes, .max_redirects = 0});
    } catch (const Failure& error) {
        throw Failure(fmt::format("{}: {}", query.directory.base, error.what()));
    }
    return choose_servers(directory::parse_listing(text), query, directory::is_private_directory(query.directory));
}

void set_metrics_urls(std::span<FleetServer> servers, std::span<const std::string> texts) {
    if (texts.empty()) return;
    for (std::size_t i = 0; i < servers.size(); ++i)
        servers[i].metrics_url = metrics_url_of(texts[i % texts.size()], servers[i]);

    const auto is_shared = [&](const FleetServer& server) {
        return std::ranges::count(servers, server.metrics_url, &FleetServer::metrics_url) > 1;
    };
    if (texts.size() <= servers.size() && std::ranges::none_of(servers, is_shared)) return;
    throw BadInput(
        fmt::format("--server-metrics: give one for each server, of which there {}, in the same order; or "
                    "give one port, if each is on a host of its own",
                    servers.size() == 1 ? "is one" : fmt::format("are {}", servers.size())));
}

}  // namespace farplane::bots
