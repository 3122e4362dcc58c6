#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/browser/server_entry.hpp"

// Which servers the browser shows, in what order, and which of them Play online joins.
namespace farplane::browser {

enum class SortKey : std::uint8_t { people, ping, mode, password, name };
inline constexpr std::array<std::string_view, 5> sort_key_names{"people", "ping", "mode", "password", "name"};

enum class PeopleFilter : std::uint8_t { any, not_empty, not_full, neither };
inline constexpr std::array<std::string_view, 4> people_filter_names{"any", "not empty", "not full",
                                                                     "not empty or full"};

enum class PasswordFilter : std::uint8_t { any, without, with };
inline constexpr std::array<std::string_view, 3> password_filter_names{"any", "without", "with"};

struct ServerView {
    SortKey sort = SortKey::people;
    int max_ping_ms = 0;  // 0 for any
    PeopleFilter people = PeopleFilter::any;
    PasswordFilter password = PasswordFilter::any;
    std::string mode;  // empty for any

    friend bool operator==(const ServerView&, const ServerView&) = default;
};

struct ServerPage {
    std::vector<std::size_t> servers;  // indices
    std::size_t first = 0;             // the place of servers[0] among all that are shown
    std::size_t shown = 0;             // on all pages
    std::size_t hidden = 0;            // by the filters
};

// Favourites come first, and no filter hides them. A server that nothing is known of shows only if it is a favourite or
// a recent one. A page past the end gives the last. The time is linear in the servers, so each frame can call it.
[[nodiscard]] ServerPage page_of(std::span<const ServerEntry> servers, const ServerView& view, std::size_t page,
                                 std::size_t page_size);

// Up to `count` servers with an open seat, best first. Among those that are near enough, the one with the most people
// is best. Equals are taken in order of address, so that players who come at the same time meet in one server.
[[nodiscard]] std::vector<ServerEntry> best_servers(std::span<const ServerEntry> servers, std::size_t count);

// Whether Play online, having searched for so long, should choose now. It does not wait for a slow directory, or for
// silent servers, once it has something good.
[[nodiscard]] bool is_time_to_choose(const SearchResults& results, Duration searched);

}  // namespace farplane::browser
