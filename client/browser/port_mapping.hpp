#pragma once

#include <mutex>
#include <string>
#include <thread>

#include "shared/net/address.hpp"

namespace farplane {

// Has the network's router forward a UDP port to this machine, by UPnP, for as long as it lives. The constructor starts
// a multicast search and returns. The destructor waits for the router, or for a search of up to a few seconds.
class PortMapping {
public:
    struct Status {
        enum class State : std::uint8_t { asking, mapped, failed };

        State state = State::asking;
        Address public_address;  // Once mapped.
        std::string problem;     // Once failed: the cause, and the port to forward by hand.
    };

    explicit PortMapping(std::uint16_t port);

    [[nodiscard]] Status status() const;

private:
    void keep_mapped(const std::stop_token& stop, std::uint16_t port);
    void report(Status status);

    mutable std::mutex mutex_;
    Status status_;
    std::jthread thread_;
};

}  // namespace farplane
