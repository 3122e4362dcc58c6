#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/directory/directory_url.hpp"
#include "shared/directory/listing.hpp"
#include "shared/net/invitation.hpp"

// The servers that a run tests. More than one are a fleet.

namespace farplane::bots {

inline constexpr std::size_t max_fleet_servers = 128;

struct FleetServer {
    net::Invitation invitation;
    double room = 1;  // its free seats, if a directory has said
    std::string metrics_url;
};

// Which of a directory's servers to test.
struct FleetQuery {
    directory::DirectoryUrl directory;
    std::string named;  // a part of their names, in any letter case
    bool has_password = false;
};

// Those that a bot could join, in an order that depends only on their keys. A public directory lists strangers'
// servers too, so the query must then have a name. Throws BadInput or Failure, with the reason, if there are none.
[[nodiscard]] std::vector<FleetServer> choose_servers(const directory::Listing& listing, const FleetQuery& query,
                                                      bool directory_is_private);

// The same, after fetching the listing.
[[nodiscard]] std::vector<FleetServer> find_servers(const FleetQuery& query);

// Each text is a URL or HOST:PORT, one for each server, or a single port that every server has. Throws BadInput.
void set_metrics_urls(std::span<FleetServer> servers, std::span<const std::string> texts);

}  // namespace farplane::bots
