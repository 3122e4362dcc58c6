#include "server/directory/registry.hpp"

#include <algorithm>
#include <utility>

#include "shared/net/client_network.hpp"

namespace farplane::directory {
namespace {

std::size_t family_index(const net::IpAddress& host) { return host.is_ipv4() ? 0 : 1; }

// A restart changes the nonce, and a NAT may change the port. If both differ, this is a second server with the same
// key. The host may never change, or another directory that the server uses could pass our challenge on to it, and have
// it listed here at the wrong address.
bool is_same_server(const Registration& current, const Registration& wanted) {
    const net::Address& was = current.route.remote;
    const net::Address& is = wanted.route.remote;
    return net::client_range(was.host) == net::client_range(is.host) &&
           (was.port == is.port || current.nonce == wanted.nonce);
}

// An address that strangers reach comes first. Between equals it is IPv4, which more players have.
ListedServer listed_server(const net::PublicKey& key, const std::array<std::optional<Registration>, 2>& by_family,
                           Description description) {
    ListedServer listed{.key = key, .description = std::move(description)};
    for (const bool direct : {true, false}) {
        for (const std::optional<Registration>& registration : by_family) {
            if (!registration || registration->direct != direct) continue;
            const net::Address& address = registration->public_address;
            if (!listed.addresses.empty() && listed.addresses[0].host.is_ipv4() == address.host.is_ipv4()) continue;
            listed.addresses.push_back(address);
            listed.direct = listed.direct || direct;
        }
    }
    return listed;
}

}  // namespace

std::optional<Refusal> Registry::put(const net::PublicKey& key, const ProofKey& proof_key,
                                     const Registration& registration, std::optional<Description> description) {
    const net::Address& remote = registration.route.remote;

    // One socket is one server, so another key that was registered from it has gone.
    const auto holder = keys_by_remote_.find(remote);
    if (holder != keys_by_remote_.end() && holder->second != key) remove(remote);
    if (const auto refusal = check_room(key, registration)) return refusal;

    Server& server = servers_[key];
    server.proof_key = proof_key;
    std::optional<Registration>& slot = server.by_family[family_index(remote.host)];
    if (slot) {
        count(*slot, -1);
        keys_by_remote_.erase(slot->route.remote);
    }
    slot = registration;
    count(registration, +1);
    keys_by_remote_[remote] = key;
    update_row(key, server, std::move(description));
    return std::nullopt;
}

std::optional<Refusal> Registry::check_room(const net::PublicKey& key, const Registration& wanted) const {
    const net::IpAddress& host = wanted.route.remote.host;
    if (const Registration* current = find(key, host)) {
        if (!is_same_server(*current, wanted)) return Refusal::key_in_use;
        if (!current->in_fleet) return std::nullopt;
    }
    if (!servers_.contains(key) && servers_.size() >= limits_.max_servers) return Refusal::full;
    if (wanted.in_fleet) return std::nullopt;

    const auto has_reached = [this](const net::Cidr& range, int limit) {
        const auto found = counts_.find(range);
        return found != counts_.end() && found->second >= limit;
    };
    const bool crowded =
        has_reached(net::client_range(host), limits_.max_per_address) ||
        has_reached(net::client_network(host), limits_.max_per_address * RegistryLimits::addresses_per_network);
    return crowded ? std::optional(Refusal::address_limit) : std::nullopt;
}

void Registry::count(const Registration& registration, int change) {
    if (registration.in_fleet) return;
    const net::IpAddress& host = registration.route.remote.host;
    for (const net::Cidr& range : {net::client_range(host), net::client_network(host)}) {
        int& registrations = counts_[range];
        registrations += change;
        if (registrations == 0) counts_.erase(range);
    }
}

void Registry::update_row(const net::PublicKey& key, Server& server, std::optional<Description> description) {
    if (!description) {
        if (server.row) catalog_.reset();
        server.row.reset();
        return;
    }
    ListedServer listed = listed_server(key, server.by_family, std::move(*description));
    if (server.row && server.row->server == listed) return;
    server.row = std::make_shared<const CatalogRow>(std::move(listed));
    catalog_.reset();
}

const Registration* Registry::find(const net::PublicKey& key, const net::IpAddress& peer) const {
    const auto found = servers_.find(key);
    if (found == servers_.end()) return nullptr;
    const std::optional<Registration>& slot = found->second.by_family[family_index(peer)];
    return slot ? &*slot : nullptr;
}

std::optional<ProofKey> Registry::proof_key_of(const net::PublicKey& key) const {
    const auto found = servers_.find(key);
    return found == servers_.end() ? std::nullopt : std::optional(found->second.proof_key);
}

void Registry::remove(net::Address remote) {
    const auto holder = keys_by_remote_.extract(remote);
    if (holder.empty()) return;
    const net::PublicKey& key = holder.mapped();
    Server& server = servers_.at(key);
    std::optional<Registration>& slot = server.by_family[family_index(remote.host)];
    count(slot.value(), -1);
    slot.reset();

    const bool has_other_family = server.by_family[0] || server.by_family[1];
    const bool stays_listed = has_other_family && server.row;
    update_row(key, server, stays_listed ? std::optional(server.row->server.description) : std::nullopt);
    if (!has_other_family) servers_.erase(key);
}

std::size_t Registry::remove_if(const std::function<bool(const net::PublicKey&, const Registration&)>& ends) {
    std::vector<net::Address> ended;
    for (const auto& [key, server] : servers_) {
        for (const std::optional<Registration>& slot : server.by_family) {
            if (slot && ends(key, *slot)) ended.push_back(slot->route.remote);
        }
    }
    for (const net::Address& remote : ended) remove(remote);
    return ended.size();
}

std::shared_ptr<const Catalog> Registry::catalog() {
    if (catalog_) return catalog_;
    Catalog::Rows rows;
    rows.reserve(servers_.size());
    for (const auto& [key, server] : servers_) {
        if (server.row) rows.push_back(server.row);
    }
    catalog_ = std::make_shared<const Catalog>(std::move(rows));
    return catalog_;
}

}  // namespace farplane::directory
