#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/browser/server_entry.hpp"
#include "client/browser/server_table.hpp"

namespace farplane::browser {

// A LAN search finds servers on the default port and the nine after it.
inline constexpr std::uint16_t lan_port_count = 10;

struct ServerSources {
    std::vector<std::string> favourites;   // Each a link or HOST[:PORT].
    std::vector<std::string> recent;       // Likewise.
    std::vector<std::string> list_urls;    // Plain files with one HOST[:PORT] a line.
    std::vector<std::string> directories;  // URLs.
    bool lan = false;                      // Broadcasts a query.

    friend bool operator==(const ServerSources&, const ServerSources&) = default;
};

// One search for servers, on threads of its own. Nothing blocks, the destructor included. To refresh, make another.
class ServerSearch {
public:
    explicit ServerSearch(const ServerSources& sources);
    ~ServerSearch();
    ServerSearch(const ServerSearch&) = delete;
    ServerSearch& operator=(const ServerSearch&) = delete;

    // Adds what has been found since the last call. `results` is empty at the first call, and the same at each. A long
    // listing is spread over several calls, so that none holds up a frame.
    void update(SearchResults& results);

    // Asks one of the results who is playing. A later update brings the answer.
    void ask_for_people(const net::Invitation& server);

    struct Findings;

private:
    std::shared_ptr<Findings> findings_;
    ServerTable table_;
};

}  // namespace farplane::browser
