#include "server/records/database/seasons.hpp"

#include <fmt/format.h>

#include <utility>

#include "server/records/database/schema.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::records {

std::vector<Season> list_seasons(Database& database) {
    std::vector<Season> seasons;
    Rows rows = database.query("SELECT id, name, began, rounds, players FROM seasons ORDER BY id DESC");
    while (rows.next()) {
        seasons.push_back(
            {rows.integer(0), rows.text(1), time_from_column(rows.integer(2)), rows.integer(3), rows.integer(4)});
    }
    return seasons;
}

std::optional<Season> find_season(Database& database, std::string_view name) {
    const std::string wanted = folded(name);
    for (Season& season : list_seasons(database)) {
        if (name.empty() || folded(season.name) == wanted) return std::move(season);
    }
    return std::nullopt;
}

Season begin_season(Database& database, std::string_view name, log::WallTime now) {
    if (name.empty() || name.size() > max_season_name_bytes) {
        throw BadInput(fmt::format("a season's name may have 1 to {} bytes", max_season_name_bytes));
    }
    if (const std::optional<Season> same = find_season(database, name)) {
        throw BadInput(fmt::format("there is a season called \"{}\" already", same->name));
    }
    if (list_seasons(database).size() >= max_seasons) {
        throw BadInput(fmt::format("the records hold {} seasons, which is the most", max_seasons));
    }
    database.run("INSERT INTO seasons (name, began) VALUES (?1, ?2)", name, to_column(now));
    return *find_season(database);
}

}  // namespace farplane::records
