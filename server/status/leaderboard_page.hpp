#pragma once

#include <filesystem>

#include "server/service/http_server.hpp"

namespace farplane::status {

// Answers a request for /leaderboard from the records in the folder. It opens a connection of its own to them, so any
// thread may call it, and it never waits for a server that is writing.
[[nodiscard]] service::HttpResponse answer_leaderboard(const service::HttpRequest& request,
                                                       const std::filesystem::path& folder);

}  // namespace farplane::status
