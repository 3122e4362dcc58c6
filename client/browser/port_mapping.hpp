#pragma once

#include <cstdint>
#include <mutex>
#include <thread>

#include "client/browser/port_lease.hpp"

namespace farplane::browser {

// Has the network's router forward a UDP port to this machine, by UPnP, for as long as it lives. The constructor starts
// a multicast search and returns. The destructor waits for the router, or for a search of up to a few seconds.
class PortMapping {
public:
    using Status = PortMappingStatus;

    explicit PortMapping(std::uint16_t port);

    [[nodiscard]] Status status() const;

private:
    void keep_mapped(const std::stop_token& stop, std::uint16_t port);
    void publish(const Status& status);

    mutable std::mutex mutex_;
    Status status_;
    std::jthread thread_;
};

}  // namespace farplane::browser
