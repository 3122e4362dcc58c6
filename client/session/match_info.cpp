#include "client/session/match_info.hpp"

#include "client/session/protocol_error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::session {

void MatchInfo::start_round(const protocol::RoundStart& start) {
    status = start.status;
    battle.clear();
    protocol::reset_for_round(roster);
}

void MatchInfo::apply(protocol::MatchUpdate match_update, const sim::Content& content) {
    for (protocol::RosterRow& row : match_update.rows) {
        if (!content.has(row.entry.ship_class)) throw ProtocolError("a player flies a ship that the content lacks");
        if (index_of(row.id) >= roster.size()) roster.resize(index_of(row.id) + 1);
        sight::RosterEntry& entry = roster[index_of(row.id)];
        row.entry.name = row.renamed ? clean_text(row.entry.name, sight::max_name_bytes) : std::move(entry.name);
        entry = std::move(row.entry);
    }
    if (match_update.status) status = *match_update.status;
    if (match_update.has_battle) battle = std::move(match_update.battle);
}

}  // namespace farplane::session
