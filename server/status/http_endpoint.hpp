#pragma once

#include "server/service/http_server.hpp"
#include "server/status/status_report.hpp"

namespace farplane::status {

// Serves /metrics, /healthz and /status from the board.
class HttpEndpoint : public service::HttpServer {
public:
    HttpEndpoint(net::Address local, const StatusBoard& board);
};

}  // namespace farplane::status
