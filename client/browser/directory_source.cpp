#include "client/browser/directory_source.hpp"

#include <fmt/format.h>

#include <utility>

#include "shared/http/http_client.hpp"
#include "shared/net/built_in_directory.hpp"
#include "shared/net/client_network.hpp"
#include "shared/system/error.hpp"

namespace farplane::browser {
namespace {

// A redirect could aim the game's request at the player's own network.
constexpr http::Limits listing_limits{.max_bytes = directory::max_listing_bytes, .max_redirects = 0};

}  // namespace

std::string checked_directory(std::string_view text) {
    std::string url = to_string(directory::parse_directory_url(text));
    if (url.size() > net::Invitation::max_directory_bytes) {
        throw BadInput(
            fmt::format("bad directory: its URL may have {} characters", net::Invitation::max_directory_bytes));
    }
    return url;
}

std::vector<std::string> built_in_directories() {
    if (net::built_in_directory().empty()) return {};
    return {checked_directory(net::built_in_directory())};
}

directory::Listing fetch_listing(const directory::DirectoryUrl& url, std::optional<std::size_t> limit,
                                 const std::stop_token& stop) {
    return directory::parse_listing(http::get(url.listing_url(limit), listing_limits, stop));
}

ServerEntry entry_of(directory::ListedServer server, const directory::DirectoryUrl& url) {
    ServerEntry entry{.invitation = {.key = server.key, .directory = to_string(url)},
                      .state = ServerEntry::State::listed,
                      .info = std::move(server.description.info),
                      .people = std::move(server.description.player_names)};
    for (const net::Address& address : server.addresses)
        entry.invitation.addresses.push_back({to_string(address.host), address.port});
    return entry;
}

bool PingBudget::spend_on(const net::Address& server) {
    if (pinged_.size() == max_servers || pinged_.contains(server)) return false;
    std::size_t& in_network = pinged_in_network_[net::client_network(server.host)];
    if (in_network == max_servers_in_a_network) return false;
    ++in_network;
    pinged_.insert(server);
    return true;
}

}  // namespace farplane::browser
