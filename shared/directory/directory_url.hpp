#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "shared/net/address.hpp"

namespace farplane::directory {

inline constexpr std::uint16_t default_directory_port = 32100;
inline constexpr std::size_t max_directory_url_bytes = 256;  // so that it fits an invitation
inline constexpr std::size_t max_listing_limit = 1000;

// Where a directory is: its pages are fetched by HTTP, and everything else goes by UDP.
struct DirectoryUrl {
    std::string base;      // "https://example.org/farplane", with no slash at the end
    net::HostAndPort udp;  // The URL's host and port, or port 32100 if it names none, unless it has "?udp=".

    // With a limit, of 1 to max_listing_limit, only that many servers: those with the most people.
    [[nodiscard]] std::string listing_url(std::optional<std::size_t> limit = {}) const;

    friend bool operator==(const DirectoryUrl&, const DirectoryUrl&) = default;
};

// http[s]://HOST[:PORT][/PATH][?udp=HOST[:PORT]], or HOST[:PORT] for plain HTTP to the directory's own port. A path's
// last "/servers.json" or "/servers.txt" is dropped. It looks nothing up. Throws BadInput.
[[nodiscard]] DirectoryUrl parse_directory_url(std::string_view text);

// The usual spelling, which parses to the same.
[[nodiscard]] std::string to_string(const DirectoryUrl& url);

}  // namespace farplane::directory
