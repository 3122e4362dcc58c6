#pragma once

#include <filesystem>

#include "server/service/http_server.hpp"
#include "server/status/status_report.hpp"

namespace farplane::status {

// Serves /metrics, /healthz and /status from the board, and /leaderboard from the records in the folder.
class HttpEndpoint : public service::HttpServer {
public:
    HttpEndpoint(net::Address local, const StatusBoard& board, const std::filesystem::path& records_folder);
};

}  // namespace farplane::status
