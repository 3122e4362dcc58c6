#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "client/browser/server_entry.hpp"
#include "shared/directory/directory_url.hpp"
#include "shared/directory/listing.hpp"

// A directory as a source of servers for the browser.
namespace farplane::browser {

// The usual spelling of a directory's URL. Throws BadInput if it is none, or is too long for an invitation to carry.
[[nodiscard]] std::string checked_directory(std::string_view text);

// The one that the packager has built in, if any.
[[nodiscard]] std::vector<std::string> built_in_directories();

// Blocks and throws as http::get does. Throws BadInput if the answer is no listing.
[[nodiscard]] directory::Listing fetch_listing(const directory::DirectoryUrl& url, std::optional<std::size_t> limit,
                                               const std::stop_token& stop);

// The server must have an address. Its invitation names the directory even if it is direct, since a router that has let
// the directory in may still keep a player out.
[[nodiscard]] ServerEntry entry_of(directory::ListedServer server, const directory::DirectoryUrl& url);

// Limits the servers that the game pings on one directory's word, so that a lying one cannot make it flood anyone.
class PingBudget {
public:
    static constexpr std::size_t max_servers = 1024;
    static constexpr std::size_t max_servers_in_a_network = 32;  // an IPv4 /24, or an IPv6 /48

    // True if the address may be pinged, which it may be only once.
    [[nodiscard]] bool spend_on(const net::Address& server);

private:
    std::set<net::Address> pinged_;
    std::map<net::Cidr, std::size_t> pinged_in_network_;
};

}  // namespace farplane::browser
