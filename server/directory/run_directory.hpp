#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "server/directory/directory.hpp"
#include "server/directory/website.hpp"
#include "server/log/log.hpp"

namespace farplane::directory {

// Far enough from the main port that two directories on neighbouring ports do not collide.
inline constexpr int second_port_offset = 100;

struct DirectoryOptions {
    net::IpAddress bind = net::any_host;
    std::optional<net::IpAddress> http_bind;
    std::uint16_t port = default_directory_port;  // 0 picks a free one.
    std::optional<std::uint16_t> second_port;
    std::optional<std::filesystem::path> block_file;
    log::LogFormat log_format = log::LogFormat::text;
    DirectorySettings directory;
    WebsiteSettings website;
};

// Serves until SIGTERM or SIGINT. Throws BadInput or Failure if it cannot start.
void run_directory(const DirectoryOptions& options);

}  // namespace farplane::directory
