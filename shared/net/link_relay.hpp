#pragma once

#include <map>

#include "shared/net/link_model.hpp"
#include "shared/net/udp_socket.hpp"

namespace farplane {

// A bad link on a real socket: one client sends to the relay what is meant for the server, and is answered through it.
class LinkRelay {
public:
    LinkRelay(Ipv4 local, const LinkConditions& conditions, std::uint64_t seed);

    // Returns the address for the client to send to.
    Address join(Address client, Address server);

    // Takes in what has arrived, and passes on what is due.
    void step(Time now);

private:
    struct Held {
        Address to;
        Bytes bytes;
    };

    void take_in(Time now);

    UdpSocket socket_;
    Address client_;
    Address server_;
    LinkModel up_;
    LinkModel down_;
    std::multimap<Time, Held> held_;
    Time last_step_;
    Duration step_length_{};
};

}  // namespace farplane
