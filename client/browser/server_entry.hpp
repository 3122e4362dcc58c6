#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "shared/net/a2s.hpp"
#include "shared/net/invitation.hpp"

namespace farplane::browser {

// What the browser knows of one server.
struct ServerEntry {
    // In order of how much is known.
    enum class State : std::uint8_t {
        asking,
        silent,
        unknown_host,
        listed,    // a directory has described it, but the server itself has not answered
        answered,  // so it has a ping
    };

    net::Invitation invitation;
    State state = State::asking;
    net::A2sInfo info;  // if is_described()
    Duration ping{};
    std::vector<std::string> people;  // the names of some who are playing
    bool on_lan = false;
    bool is_favourite = false;
    bool is_recent = false;

    [[nodiscard]] const net::HostAndPort& name() const { return invitation.addresses.front(); }
    [[nodiscard]] bool is_described() const { return state >= State::listed; }
};

struct SearchResults {
    std::vector<ServerEntry> servers;   // Each once, in the order found. A search only adds to the end.
    std::vector<std::string> problems;  // A line for each address, list or directory that could not be read.
    bool finished = false;
};

// How the settings keep a favourite or a recent server: as a link if its key is known, and otherwise as HOST:PORT. A
// party is for one evening, and is left out.
[[nodiscard]] std::string saved_name(net::Invitation server);

// Whether the server would admit one more player who has no password, as far as its description says.
[[nodiscard]] bool has_open_seat(const net::A2sInfo& info);

}  // namespace farplane::browser
