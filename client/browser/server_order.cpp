#include "client/browser/server_order.hpp"

#include <algorithm>
#include <cctype>
#include <compare>
#include <map>
#include <ranges>
#include <tuple>

namespace farplane::browser {
namespace {

// With a ping up to this, people matter more than distance.
constexpr Duration near_ping = std::chrono::milliseconds(150);

// Pings within one band count as equal, since each player measures a slightly different one.
constexpr Duration ping_band = std::chrono::milliseconds(50);

// A host's further servers wait behind everyone else's, so that one which lies about them cannot use up every try.
constexpr std::size_t first_tries_at_a_host = 2;

constexpr Duration wait_with_near_server = std::chrono::seconds(1);
constexpr Duration wait_with_any_server = std::chrono::seconds(3);

bool has_ping(const ServerEntry& server) { return server.state == ServerEntry::State::answered; }
bool is_near(const ServerEntry& server) { return has_ping(server) && server.ping <= near_ping; }
bool is_candidate(const ServerEntry& server) { return server.is_described() && has_open_seat(server.info); }
Duration ping_or_worst(const ServerEntry& server) { return has_ping(server) ? server.ping : Duration::max(); }

bool passes_filters(const ServerEntry& server, const ServerView& view) {
    const net::A2sInfo& info = server.info;
    const bool hides_empty = view.people == PeopleFilter::not_empty || view.people == PeopleFilter::neither;
    const bool hides_full = view.people == PeopleFilter::not_full || view.people == PeopleFilter::neither;
    if (hides_empty && info.players == 0) return false;
    if (hides_full && info.players >= info.max_players) return false;
    if (view.password == PasswordFilter::without && info.has_password) return false;
    if (view.password == PasswordFilter::with && !info.has_password) return false;
    if (view.max_ping_ms > 0 && ping_or_worst(server) > std::chrono::milliseconds(view.max_ping_ms)) return false;
    return view.mode.empty() || info.mode == view.mode;
}

std::strong_ordering compare_by(SortKey key, const ServerEntry& a, const ServerEntry& b) {
    switch (key) {
    case SortKey::people: break;
    case SortKey::ping: return ping_or_worst(a) <=> ping_or_worst(b);
    case SortKey::mode: return a.info.mode <=> b.info.mode;
    case SortKey::password: return a.info.has_password <=> b.info.has_password;
    case SortKey::name:
        return std::lexicographical_compare_three_way(
            a.info.name.begin(), a.info.name.end(), b.info.name.begin(), b.info.name.end(),
            [](unsigned char x, unsigned char y) { return std::tolower(x) <=> std::tolower(y); });
    }
    return b.info.players <=> a.info.players;
}

// Equals keep the order in which they were found, so that rows do not jump about as pings come in.
bool is_shown_before(const ServerEntry& a, const ServerEntry& b, SortKey key) {
    if (a.is_favourite != b.is_favourite) return a.is_favourite;
    if (a.is_described() != b.is_described()) return a.is_described();
    if (const std::strong_ordering order = compare_by(key, a, b); std::is_neq(order)) return std::is_lt(order);
    if (a.info.players != b.info.players) return a.info.players > b.info.players;
    return &a < &b;
}

// Lower is better.
auto rank_of(const ServerEntry& server) {
    enum class Distance : std::uint8_t { close, unmeasured, distant };
    Distance distance = Distance::unmeasured;
    if (has_ping(server)) distance = is_near(server) ? Distance::close : Distance::distant;
    const auto band = server.ping / ping_band;
    const auto band_if_distant = distance == Distance::distant ? band : 0;
    return std::tuple(distance, band_if_distant, -server.info.players, band, std::string_view(server.name().host),
                      server.name().port);
}

}  // namespace

ServerPage page_of(std::span<const ServerEntry> servers, const ServerView& view, std::size_t page,
                   std::size_t page_size) {
    ServerPage result;
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < servers.size(); ++i) {
        const ServerEntry& server = servers[i];
        if (!server.is_favourite && !server.is_recent && !server.is_described()) continue;
        if (server.is_favourite || passes_filters(server, view)) {
            shown.push_back(i);
        } else {
            ++result.hidden;
        }
    }
    if (shown.empty()) return result;

    result.shown = shown.size();
    result.first = std::min(page, (shown.size() - 1) / page_size) * page_size;
    const auto first = shown.begin() + static_cast<std::ptrdiff_t>(result.first);
    const auto last = first + static_cast<std::ptrdiff_t>(std::min(page_size, shown.size() - result.first));
    const auto before = [&](std::size_t a, std::size_t b) {
        return is_shown_before(servers[a], servers[b], view.sort);
    };
    if (result.first > 0) std::nth_element(shown.begin(), first, shown.end(), before);
    std::partial_sort(first, last, shown.end(), before);
    result.servers.assign(first, last);
    return result;
}

std::vector<ServerEntry> best_servers(std::span<const ServerEntry> servers, std::size_t count) {
    std::vector<const ServerEntry*> candidates;
    for (const ServerEntry& server : servers) {
        if (is_candidate(server)) candidates.push_back(&server);
    }
    std::ranges::sort(candidates, {}, [](const ServerEntry* server) { return rank_of(*server); });

    std::map<std::string_view, std::size_t> tries_at;
    std::vector<const ServerEntry*> put_back;
    std::vector<const ServerEntry*> in_turn;
    for (const ServerEntry* server : candidates)
        (++tries_at[server->name().host] <= first_tries_at_a_host ? in_turn : put_back).push_back(server);
    in_turn.insert(in_turn.end(), put_back.begin(), put_back.end());

    std::vector<ServerEntry> best;
    for (const ServerEntry* server : in_turn | std::views::take(count)) best.push_back(*server);
    return best;
}

bool is_time_to_choose(const SearchResults& results, Duration searched) {
    if (results.finished) return true;
    if (searched < wait_with_near_server) return false;
    return std::ranges::any_of(results.servers, [&](const ServerEntry& server) {
        return is_candidate(server) && (is_near(server) || searched >= wait_with_any_server);
    });
}

}  // namespace farplane::browser
