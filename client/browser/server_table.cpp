#include "client/browser/server_table.hpp"

#include <algorithm>
#include <utility>

namespace farplane::browser {
namespace {

void update_entry(ServerEntry& entry, ServerEntry finding) {
    entry.on_lan = entry.on_lan || finding.on_lan;
    entry.is_recent = entry.is_recent || finding.is_recent;
    if (!finding.people.empty()) entry.people = std::move(finding.people);
    if (finding.state < entry.state) return;

    // A server with several addresses answers at each, and a game would join by the quickest.
    const bool has_answered_before = entry.state == ServerEntry::State::answered;
    entry.ping = has_answered_before ? std::min(entry.ping, finding.ping) : finding.ping;
    entry.state = finding.state;
    entry.info = std::move(finding.info);
}

}  // namespace

void ServerTable::merge(ServerEntry finding, std::vector<ServerEntry>& servers) {
    std::vector<std::size_t>& known = at_address_[to_string(finding.name())];
    const std::optional<net::PublicKey>& key = finding.invitation.key;
    for (const std::size_t index : known) {
        const std::optional<net::PublicKey>& known_key = servers.at(index).invitation.key;
        if (!key || !known_key || key == known_key) return update_entry(servers[index], std::move(finding));
    }
    if (known.size() >= max_keys_at_an_address && !finding.is_favourite) return;
    known.push_back(servers.size());
    servers.push_back(std::move(finding));
}

}  // namespace farplane::browser
