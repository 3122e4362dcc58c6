#pragma once

#include <memory>
#include <string>
#include <vector>

#include "shared/net/a2s.hpp"
#include "shared/net/address.hpp"

namespace farplane::browser {

// A LAN search finds servers on the default port and the nine after it.
inline constexpr std::uint16_t lan_port_count = 10;

struct ServerEntry {
    enum class State : std::uint8_t { asking, answered, silent, unknown_host };

    net::HostAndPort name;
    State state = State::asking;
    bool on_lan = false;
    net::A2sInfo info;  // Once it has answered, as is the ping.
    Duration ping{};
};

struct ServerSources {
    std::vector<std::string> servers;    // Each HOST[:PORT]: favourites and recent ones.
    std::vector<std::string> list_urls;  // Plain files with one HOST[:PORT] a line.
    bool lan = false;                    // Broadcasts a query.
};

struct SearchResults {
    std::vector<ServerEntry> servers;   // Each name once, in the order found.
    std::vector<std::string> problems;  // A line for each address or list that could not be read.
    bool finished = false;
};

// One search for servers, on threads of its own. Nothing blocks, the destructor included. To refresh, make another.
class ServerSearch {
public:
    explicit ServerSearch(const ServerSources& sources);
    ~ServerSearch();
    ServerSearch(const ServerSearch&) = delete;
    ServerSearch& operator=(const ServerSearch&) = delete;

    // So far.
    [[nodiscard]] SearchResults results() const;

    struct SharedResults;

private:
    std::shared_ptr<SharedResults> shared_;
};

// The address by which others on this machine's network reach it, if it has a default route. Sends nothing.
[[nodiscard]] std::optional<net::IpAddress> lan_host();

}  // namespace farplane::browser
