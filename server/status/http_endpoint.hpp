#pragma once

#include <memory>
#include <vector>

#include "server/status/status_report.hpp"

namespace farplane {

// Serves /metrics, /healthz and /status from the board, on threads of its own.
class HttpEndpoint {
public:
    // Port 0 picks a free one. On 127.0.0.1 it listens on ::1 as well, as a TcpListener does. Throws Failure.
    HttpEndpoint(Address local, const StatusBoard& board);

    // Waits for the requests that are under way.
    ~HttpEndpoint();

    [[nodiscard]] Address address() const { return address_; }

private:
    class Listener;

    std::vector<std::unique_ptr<Listener>> listeners_;
    Address address_;
};

}  // namespace farplane
