#pragma once

#include <thread>

#include "server/status/status_report.hpp"

namespace httplib {
class Server;
}

namespace farplane {

// Serves /metrics, /healthz and /status from the board, on threads of its own.
class HttpEndpoint {
public:
    // Port 0 picks a free one. Throws Failure.
    HttpEndpoint(Address local, const StatusBoard& board);

    // Waits for the requests that are under way.
    ~HttpEndpoint();

    [[nodiscard]] Address address() const { return address_; }

private:
    std::unique_ptr<httplib::Server> server_;
    Address address_;
    std::jthread thread_;
};

}  // namespace farplane
