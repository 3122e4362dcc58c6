#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/directory/listing.hpp"
#include "shared/protocol/refusal.hpp"
#include "tests/support/web_site.hpp"

namespace farplane::browser {

// A server of this version with 16 seats, named after its address.
inline directory::ListedServer listed_server(const net::Address& address, int people = 0,
                                             const net::PublicKey& key = {{1}}) {
    return {.key = key,
            .addresses = {address},
            .direct = true,
            .description = {.info = {.name = to_string(address),
                                     .arena = "belt",
                                     .mode = "teams",
                                     .protocol = protocol::protocol_version,
                                     .players = people,
                                     .max_players = 16}}};
}

// A directory's HTTP response. It has `total` servers, if that is more than are given.
inline std::string listing_of(std::span<const directory::ListedServer> servers, std::size_t total = 0) {
    std::vector<std::string> objects;
    for (const directory::ListedServer& server : servers) objects.push_back(to_json(server));
    const std::vector<std::string_view> views(objects.begin(), objects.end());
    return ok(directory::listing_json(views, std::max(total, servers.size())));
}

}  // namespace farplane::browser
