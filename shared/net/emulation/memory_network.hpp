#pragma once

#include <memory>

#include "shared/net/emulation/link_model.hpp"
#include "shared/net/enet/enet_client.hpp"
#include "shared/net/enet/enet_server.hpp"

namespace farplane::net {

class MemorySocket;

// A client on a MemoryNetwork, and the link that it sits behind.
class MemoryClient final : public EnetClient {
public:
    MemoryClient(std::unique_ptr<MemorySocket> socket, std::uint32_t seed);

    // From now on, in both directions. `dead_link` cuts it.
    void set_link(const LinkConditions& conditions);

    // As a NAT does: the connection falls silent both ways, and a new one works.
    void change_port();
};

// Carries datagrams between sockets in memory, on their callers' clock, the same way every time. Above those sockets
// are the real client and server, with real ENet. Destroying one is a crash: it says no goodbye. They may outlive the
// network.
class MemoryNetwork {
public:
    explicit MemoryNetwork(std::uint64_t seed = 0);

    [[nodiscard]] std::unique_ptr<EnetServer> listen(const Address& address, std::size_t max_peers);

    // Each client has a host of its own in 10.0.0.0/8, unless one is given.
    [[nodiscard]] std::unique_ptr<MemoryClient> client(const LinkConditions& link = {},
                                                       const IpAddress& host = any_host);

    // A bare socket, placed as a client is.
    [[nodiscard]] std::unique_ptr<DatagramSocket> socket(const LinkConditions& link = {},
                                                         const IpAddress& host = any_host);

    struct Ports;

private:
    std::unique_ptr<MemorySocket> client_socket(const LinkConditions& link, const IpAddress& host);

    std::shared_ptr<Ports> ports_;
    Random random_;
    std::uint32_t clients_ = 0;
};

}  // namespace farplane::net
