#include "server/status/leaderboard_page.hpp"

#include <fmt/format.h>

#include <array>

#include "server/records/database/schema.hpp"
#include "server/records/records_json.hpp"
#include "shared/config/choice.hpp"
#include "shared/config/parse_number.hpp"
#include "shared/system/error.hpp"

namespace farplane::status {
namespace {

constexpr std::int64_t max_leaderboard_lines = 200;

// In the order of records::Ranking.
constexpr std::array<std::string_view, 2> ranking_names = {"rating", "kills"};

std::int64_t number_parameter(std::string_view name, std::string_view text, std::int64_t low, std::int64_t high) {
    if (const auto number = config::parse_number(text, low, high)) return *number;
    throw BadInput(fmt::format("{} must be a whole number from {} to {}", name, low, high));
}

// Other parameters are ignored, since browsers and proxies add their own.
records::LeaderboardQuery query_in(const service::HttpRequest& request) {
    records::LeaderboardQuery query;
    for (const auto& [name, value] : request.parameters) {
        if (name == "season") query.season = value;
        if (name == "by") query.by = static_cast<records::Ranking>(config::parse_choice(value, ranking_names));
        if (name == "offset") query.offset = number_parameter(name, value, 0, records::max_players_on_record);
        if (name == "limit") query.limit = number_parameter(name, value, 1, max_leaderboard_lines);
        if (name == "key") {
            query.key = net::parse_public_key(value);
            if (!query.key) throw BadInput("key must be 64 hexadecimal digits");
        }
    }
    return query;
}

}  // namespace

service::HttpResponse answer_leaderboard(const service::HttpRequest& request, const std::filesystem::path& folder) {
    try {
        const records::LeaderboardQuery query = query_in(request);
        std::optional<records::Database> database = records::open_existing_database(folder);
        const records::Leaderboard board = database ? read_leaderboard(*database, query) : records::Leaderboard{};
        return service::HttpResponse::of(records::to_json(board), "application/json");
    } catch (const BadInput& error) {
        return service::HttpResponse::plain(400, printable(error.what()));
    } catch (const Failure&) {
        // The reason names a path, which is no stranger's business.
        return service::HttpResponse::plain(503, "the records cannot be read: see the server's log");
    }
}

}  // namespace farplane::status
