#pragma once

#include <memory>

#include "shared/net/link_model.hpp"
#include "shared/net/transport.hpp"

namespace farplane {

// A client's end of a MemoryNetwork, and the link that it sits behind.
class MemoryClient : public Transport {
public:
    // From now on, in both directions. `dead_link` cuts it.
    virtual void set_link(const LinkConditions& conditions) = 0;

    // As a NAT does: the connection falls silent both ways, and a new one works.
    virtual void change_port() = 0;
};

// Transports that exchange datagrams in memory, on their caller's clock, the same way every time. They acknowledge,
// retransmit, ping, time out and count bytes much as ENet does. Destroying one is a crash: it says no goodbye. They may
// outlive the network.
class MemoryNetwork {
public:
    explicit MemoryNetwork(std::uint64_t seed = 0);

    [[nodiscard]] std::unique_ptr<Transport> listen(Address address, std::size_t max_peers);

    // Each client has a host of its own in 10.0.0.0/8, unless one is given.
    [[nodiscard]] std::unique_ptr<MemoryClient> client(const LinkConditions& link = {}, Ipv4 host = any_host);

    struct Wires;

private:
    std::shared_ptr<Wires> wires_;
};

}  // namespace farplane
