#pragma once

#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "shared/net/address.hpp"

namespace farplane::browser {

inline constexpr std::size_t max_servers_in_a_list = 1024;

struct ServerList {
    std::vector<net::HostAndPort> servers;
    std::string problem;  // About the first line that was left out, if any was.
};

// One HOST[:PORT] a line. The rest of a line after a space or a # is a comment.
[[nodiscard]] ServerList parse_server_list(std::string_view text);

// Blocks and throws as http::get does.
[[nodiscard]] ServerList fetch_server_list(std::string_view url, const std::stop_token& stop = {});

}  // namespace farplane::browser
