#pragma once

#include <memory>
#include <vector>

#include "server/status/status_report.hpp"

namespace farplane::status {

// Serves /metrics, /healthz and /status from the board, on threads of its own.
class HttpEndpoint {
public:
    // Port 0 picks a free one. On 127.0.0.1 it listens on ::1 as well, as a TcpListener does. Throws Failure.
    HttpEndpoint(net::Address local, const StatusBoard& board);

    // Waits for the requests that are under way.
    ~HttpEndpoint();

    [[nodiscard]] net::Address address() const { return address_; }

private:
    class Listener;

    std::vector<std::unique_ptr<Listener>> listeners_;
    net::Address address_;
};

}  // namespace farplane::status
