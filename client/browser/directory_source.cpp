#include "client/browser/directory_source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/http/http_client.hpp"
#include "shared/net/built_in_directory.hpp"
#include "shared/net/client_network.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/system/error.hpp"

namespace farplane::browser {
namespace {

// A redirect could aim the game's request at the player's own network.
constexpr http::Limits listing_limits{.max_bytes = directory::max_listing_bytes, .max_redirects = 0};

bool is_unicast(const net::IpAddress& host) {
    constexpr std::uint8_t first_ipv4_multicast = 224;
    constexpr std::uint8_t ipv6_multicast = 0xFF;
    if (!host.is_ipv4()) return host != net::any_host && host.bytes.front() != ipv6_multicast;
    const std::uint8_t first_number = host.bytes[net::IpAddress::ipv4_offset];
    return first_number != 0 && first_number < first_ipv4_multicast;
}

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

// The host is the one that serves the listing: a URL may name any other for its datagrams.
bool is_private_directory(const directory::DirectoryUrl& url) {
    const std::vector<net::IpAddress> hosts = net::look_up_host(directory::parse_directory_url(url.base).udp.host);
    return !hosts.empty() && std::ranges::all_of(hosts, &net::IpAddress::is_private);
}

std::vector<net::Address> believable_addresses(std::vector<net::Address> addresses, bool directory_is_private) {
    std::erase_if(addresses, [&](const net::Address& address) {
        return address.port == 0 || !is_unicast(address.host) || (address.host.is_private() && !directory_is_private);
    });
    return addresses;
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
