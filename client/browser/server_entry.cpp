#include "client/browser/server_entry.hpp"

#include "shared/protocol/refusal.hpp"

namespace farplane::browser {

std::string saved_name(net::Invitation server) {
    server.party.clear();
    return server.key ? to_string(server) : to_string(server.addresses.front());
}

bool has_open_seat(const net::A2sInfo& info) {
    return info.protocol == protocol::protocol_version && !info.has_password && info.players < info.max_players;
}

}  // namespace farplane::browser
