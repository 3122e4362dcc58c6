// The commands that read and change the records. Each checks its words on the tick, and does the rest on the records'
// own thread. So a job takes copies of what it needs, and nothing of the Call.

#include <fmt/format.h>

#include <concepts>
#include <utility>

#include "server/admin/handlers.hpp"
#include "server/records/database/leaderboard.hpp"
#include "server/records/records.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::admin::handlers {
namespace {

using records::Database;
using records::RecordStore;

constexpr std::int64_t top_lines_in_chat = 5;
constexpr std::int64_t top_lines_elsewhere = 10;
constexpr std::size_t seasons_listed = 20;

// Past this, players are asked to try again, so that they cannot make a round or an admin wait long.
constexpr std::size_t max_backlog_for_players = 64;

constexpr std::string_view nothing_on_record = "nothing is on record yet";

std::string reply_later(const Call& call, std::function<std::string(RecordStore&)> job) {
    records::Records* const kept = call.context.records;
    if (kept == nullptr) throw BadInput("this game keeps no records");
    const bool is_admin = call.rank() == Rank::admin;
    if (!is_admin && kept->backlog() >= max_backlog_for_players) throw BadInput("the records are busy: try again soon");

    // The reason for a failure names a path, which is no player's business.
    call.context.late_reply = kept->run([is_admin, job = std::move(job)](RecordStore& store) {
        try {
            return job(store);
        } catch (const Failure&) {
            if (is_admin) throw;
            throw Failure("the records cannot be read");
        }
    });
    return {};
}

Database& records_in(RecordStore& store) {
    Database* const database = store.existing_database();
    if (database == nullptr) throw BadInput(std::string(nothing_on_record));
    return *database;
}

std::string take_rest(Call& call) {
    if (call.arguments.empty()) throw Arguments::UsageError{};
    return call.arguments.rest();
}

net::PublicKey key_meant_by(RecordStore& store, const std::string& name_or_key) {
    if (const std::optional<net::PublicKey> key = net::parse_public_key(name_or_key)) return *key;
    return records::player_named(records_in(store), name_or_key).key;
}

std::string counted(std::integral auto count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string summary_of(const records::LeaderboardLine& line) {
    const records::Totals& totals = line.totals;
    return fmt::format("{}. {}  {:.0f}, {}, {}, {}", line.rank, line.name, totals.rating.value,
                       counted(totals.kills, "kill"), counted(totals.deaths, "death"), counted(totals.rounds, "round"));
}

std::string details_of(const records::Totals& totals) {
    constexpr std::int64_t seconds_a_minute = 60;
    const std::int64_t percent_hit = totals.shots == 0 ? 0 : 100 * totals.hits / totals.shots;
    return fmt::format("{}, {} of people, {}, {}% of shots hit, {} played", counted(totals.wins, "win"),
                       counted(totals.human_kills, "kill"), counted(totals.assists, "assist"), percent_hit,
                       counted(totals.seconds_played / seconds_a_minute, "minute"));
}

std::string list_of_seasons(RecordStore& store) {
    std::vector<records::Season> seasons = records::list_seasons(records_in(store));
    if (seasons.empty()) throw BadInput(std::string(nothing_on_record));
    seasons.resize(std::min(seasons.size(), seasons_listed));
    std::string text;
    for (const records::Season& season : seasons) {
        text +=
            fmt::format("{}: from {}, {}\n", season.name, log::utc_text(season.began), counted(season.rounds, "round"));
    }
    text.pop_back();
    return text;
}

}  // namespace

std::string top(Call& call) {
    const std::optional<net::PublicKey> own_key =
        call.caller.player ? std::optional(call.caller.player->key) : std::nullopt;
    const records::LeaderboardQuery query{.season = call.arguments.empty() ? "" : call.arguments.rest(),
                                          .limit = own_key ? top_lines_in_chat : top_lines_elsewhere};
    return reply_later(call, [own_key, query](RecordStore& store) {
        Database& database = records_in(store);
        const records::Leaderboard board = records::read_leaderboard(database, query);
        if (!board.season) throw BadInput(std::string(nothing_on_record));

        std::string text = fmt::format("{}: {}", board.season->name, counted(board.season->players, "player"));
        for (const records::LeaderboardLine& line : board.lines) text += '\n' + summary_of(line);
        const std::optional<records::Player> caller = own_key ? records::find_player(database, *own_key) : std::nullopt;
        const auto own_line = caller ? find_line(database, *caller, *board.season) : std::nullopt;
        if (own_line && own_line->rank > query.limit) text += '\n' + summary_of(*own_line);
        return text;
    });
}

std::string rank(Call& call) {
    const bool of_caller = call.arguments.empty() && call.caller.player;
    const std::string who = of_caller ? net::to_string(call.caller.player->key) : take_rest(call);
    const bool with_key = call.rank() == Rank::admin;
    return reply_later(call, [who, of_caller, with_key](RecordStore& store) {
        const net::PublicKey key = key_meant_by(store, who);
        const records::Leaderboard board = records::read_leaderboard(records_in(store), {.key = key});
        std::string text = fmt::format("{} not finished a round in this season", of_caller ? "you have" : "they have");
        if (!board.lines.empty())
            text = summary_of(board.lines.front()) + '\n' + details_of(board.lines.front().totals);
        return with_key ? text + "\nkey " + net::to_string(key) : text;
    });
}

std::string season(Call& call) {
    if (call.arguments.empty()) return reply_later(call, list_of_seasons);
    if (folded(call.arguments.next()) != "new") throw Arguments::UsageError{};
    const std::string name = clean_text(take_rest(call), SIZE_MAX);
    return reply_later(call, [name, now = call.context.wall_now, &log = call.context.log](RecordStore& store) {
        store.database().write([&] { records::begin_season(store.database(), name, now); });
        log.info("season_start", {{"name", name}});
        return name + " has begun";
    });
}

std::string release(Call& call) {
    return reply_later(call, [name = take_rest(call)](RecordStore& store) {
        Database& database = records_in(store);
        database.write([&] {
            const std::optional<net::PublicKey> holder = records::holder_of(database, name);
            if (!holder) throw BadInput(fmt::format("nobody holds the name \"{}\"", name));
            release_name(database, *records::find_player(database, *holder));
        });
        store.refresh_names();
        return fmt::format("anyone may be {} now", name);
    });
}

std::string export_player(Call& call) {
    return reply_later(call, [who = take_rest(call)](RecordStore& store) {
        const records::Exported exported = store.export_player(key_meant_by(store, who));
        return fmt::format("exported, with {}, to {}", counted(exported.rounds, "round"),
                           printable(exported.file.string()));
    });
}

std::string erase_player(Call& call) {
    const std::optional<net::PublicKey> key = net::parse_public_key(take_rest(call));
    if (!key) throw BadInput("erase takes a whole key, since it cannot be undone: `rank NAME` shows it");
    return reply_later(call, [key = *key](RecordStore& store) {
        const records::Erased erased = store.erase_player(key);
        return "erased from the records, and from " + counted(erased.results, "result");
    });
}

}  // namespace farplane::admin::handlers
