#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "server/directory/catalog.hpp"
#include "shared/directory/messages.hpp"
#include "shared/net/sockets/datagram_socket.hpp"

namespace farplane::directory {

struct RegistryLimits {
    // A /24 or a /48 may have this many times the servers of one address.
    static constexpr int addresses_per_network = 8;

    std::size_t max_servers = max_listed_servers;
    int max_per_address = 32;
};

// One proven address of a server.
struct Registration {
    net::Route route;
    std::uint64_t nonce = 0;
    net::Address public_address;  // The route's own, unless a fleet advertised another.
    bool direct = false;
    bool in_fleet = false;  // It showed the token, so the limits for each address do not count it.
    Time expires;
};

// The servers that a directory knows, by key. Each has a registration for IPv4, for IPv6, or both.
class Registry {
public:
    explicit Registry(const RegistryLimits& limits) : limits_(limits) {}

    // Adds or renews a registration whose key and address have been proven, or says why not.
    [[nodiscard]] std::optional<Refusal> put(const net::PublicKey& key, const ProofKey& proof_key,
                                             const Registration& registration, std::optional<Description> description);

    // The server's registration in the same family as `peer`, or null. Valid until the next change.
    [[nodiscard]] const Registration* find(const net::PublicKey& key, const net::IpAddress& peer) const;

    // Kept so that a renewal needs no second key exchange.
    [[nodiscard]] std::optional<ProofKey> proof_key_of(const net::PublicKey& key) const;

    // Ends the registration that was made from this address, if there is one.
    void remove(net::Address remote);

    // Returns how many registrations ended.
    std::size_t remove_if(const std::function<bool(const net::PublicKey&, const Registration&)>& ends);

    [[nodiscard]] std::size_t size() const { return servers_.size(); }

    // The same object for as long as no listed server changes.
    [[nodiscard]] std::shared_ptr<const Catalog> catalog();

private:
    struct Server {
        ProofKey proof_key;
        std::array<std::optional<Registration>, 2> by_family;  // IPv4 first
        std::shared_ptr<const CatalogRow> row;                 // Null if it is not listed.
    };

    [[nodiscard]] std::optional<Refusal> check_room(const net::PublicKey& key, const Registration& wanted) const;
    void count(const Registration& registration, int change);
    void update_row(const net::PublicKey& key, Server& server, std::optional<Description> description);

    RegistryLimits limits_;
    std::map<net::PublicKey, Server> servers_;
    std::map<net::Address, net::PublicKey> keys_by_remote_;
    std::map<net::Cidr, int> counts_;         // Registrations in each client_range, and in each wider network.
    std::shared_ptr<const Catalog> catalog_;  // Null when it is out of date.
};

}  // namespace farplane::directory
