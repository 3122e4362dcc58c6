#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/net/a2s.hpp"
#include "shared/net/address.hpp"
#include "shared/net/security/keys.hpp"

// The servers that a directory lists, and their form in /servers.json.
namespace farplane::directory {

inline constexpr std::size_t max_title_bytes = 96;    // of a server's name or its arena
inline constexpr std::size_t max_keyword_bytes = 32;  // of its mode or version
inline constexpr std::size_t max_player_name_bytes = 48;
inline constexpr std::size_t max_named_players = 12;
inline constexpr int max_described_count = 65'535;

inline constexpr std::size_t max_listed_servers = 20'000;
inline constexpr std::size_t max_listing_bytes = std::size_t{64} * 1024 * 1024;

// What a server says of itself.
struct Description {
    net::A2sInfo info;                      // Its `port` is not carried, and is read as 0.
    std::vector<std::string> player_names;  // Some of the people playing. A private server gives none.

    friend bool operator==(const Description&, const Description&) = default;
};

// With clean texts and everything within its limit. A server with a password loses its players' names.
[[nodiscard]] Description cleaned(Description description);

struct ListedServer {
    net::PublicKey key;
    std::vector<net::Address> addresses;  // One or two: at most one of each family, the best first.
    bool direct = false;                  // Strangers reach the first address. If not, ask for an introduction.
    Description description;

    friend bool operator==(const ListedServer&, const ListedServer&) = default;
};

// One object of the "servers" array, on one line.
[[nodiscard]] std::string to_json(const ListedServer& server);

// The whole document, from objects that to_json made. `total` also counts the servers that were left off.
[[nodiscard]] std::string listing_json(std::span<const std::string_view> servers, std::size_t total);

struct Listing {
    std::vector<ListedServer> servers;  // Cleaned, in the directory's order: most people first.
    std::size_t total = 0;              // How many the directory has, if the request set a limit.
    std::size_t skipped = 0;            // Entries that could not be read, or were past max_listed_servers.
};

// Safe on hostile text, and ignores keys that it does not know. Throws BadInput if this is no listing at all.
[[nodiscard]] Listing parse_listing(std::string_view json);

}  // namespace farplane::directory
