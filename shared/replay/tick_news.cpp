#include "shared/replay/tick_news.hpp"

#include "shared/replay/chunk_file.hpp"
#include "shared/sim/content.hpp"

namespace farplane::replay {
namespace {

static_assert(max_ships == 4096 && max_entities == 8191, "format 1 holds these ids as they are");

constexpr std::size_t max_events = 1 << 14;
constexpr std::size_t max_chunk_kills = 1 << 16;
constexpr std::int32_t largest_score = 1'000'000'000;

void transfer_entity_or_none(auto& io, auto& id) { number(io, id, 0, EntityId::none); }
void transfer_score(auto& io, auto& score) { number(io, score, -largest_score, largest_score); }

template <typename Io>
void transfer_status(Io& io, Field<Io, RoundStatus> round) {
    choice(io, round.phase);
    number(io, round.phase_ends.raw);
    number(io, round.held);
    transfer_score(io, round.score_limit);
    for (auto& points : round.team_points) transfer_score(io, points);
    choice(io, round.ending);
    choice(io, round.winning_team);
    transfer_entity_or_none(io, round.winner);
}

template <typename Io>
void transfer_entry(Io& io, Field<Io, RosterEntry> entry, const Content& content) {
    text(io, entry.name);
    choice(io, entry.seat);
    choice(io, entry.team);
    place(io, entry.ship_class, content.classes.size());
    number(io, entry.ready);
    number(io, entry.ping_ms);
    for (auto* score : {&entry.score.points, &entry.score.kills, &entry.score.deaths}) transfer_score(io, *score);
}

template <typename Io>
void transfer_flags(Io& io, Field<Io, ContactFlags> flags) {
    int bits = flags.firing | flags.second_gun << 1 | flags.boosting << 2 | flags.cruising << 3 |
               flags.invulnerable << 4 | flags.carrying << 5 | flags.displaced << 6;
    number(io, bits, 0, 127);
    if constexpr (Io::reading) {
        const auto bit = [&](int position) { return (bits >> position & 1) != 0; };
        flags = {.firing = bit(0),
                 .second_gun = bit(1),
                 .boosting = bit(2),
                 .cruising = bit(3),
                 .invulnerable = bit(4),
                 .carrying = bit(5),
                 .displaced = bit(6)};
    }
}

template <typename Io>
void transfer_identity(Io& io, Field<Io, Identity> identity, const Content& content) {
    place(io, identity.id, max_entities);
    choice(io, identity.kind);
    number(io, identity.type);
    choice(io, identity.team);
    number(io, identity.life);
    transfer_flags(io, identity.flags);
    if constexpr (Io::reading) {
        require(is_known_type(content, identity.kind, identity.type) &&
                    (identity.kind == ContactKind::ship) == ship_of(identity.id).has_value(),
                "a contact is of no known type");
    }
}

// Its tick is that of the news.
template <typename Io>
void transfer_event(Io& io, Field<Io, Event> event, const Content& content) {
    choice(io, event.kind);
    transfer_entity_or_none(io, event.actor);
    transfer_entity_or_none(io, event.subject);
    place(io, event.weapon, content.weapons.size());
    number(io, event.by_weapon);
    number(io, event.shielded);
    for (auto* coordinate : {&event.position.x, &event.position.y, &event.position.z}) {
        std::int32_t units = coordinate->round();
        number(io, units, -16000, 16000);
        if constexpr (Io::reading) *coordinate = Fixed::from_int(units);
    }
}

template <typename Io>
void transfer_line(Io& io, Field<Io, ChatLine> line) {
    choice(io, line.channel);
    text(io, line.speaker);
    choice(io, line.team);
    text(io, line.text);
}

template <typename Io>
void transfer_news(Io& io, Field<Io, TickNews> news, const Content& content) {
    number(io, news.ticks_skipped);
    bool has_round = news.round.has_value();
    number(io, has_round);
    if constexpr (Io::reading) news.round = has_round ? std::optional(RoundStatus{}) : std::nullopt;
    if (has_round) transfer_status(io, *news.round);

    number(io, news.roster_size, 0, max_ships);
    list(io, news.roster, 0, max_ships, [&](auto& change) {
        place(io, change.ship, news.roster_size);
        transfer_entry(io, change.entry, content);
    });
    list(io, news.gone, 0, max_entities, [&](auto& id) { place(io, id, max_entities); });
    list(io, news.changed, 0, max_entities, [&](auto& identity) { transfer_identity(io, identity, content); });
    list(io, news.events, 0, max_events, [&](auto& event) { transfer_event(io, event, content); });
    list(io, news.chat, 0, max_tick_lines, [&](auto& line) { transfer_line(io, line); });
}

template <typename Io>
void transfer_kills(Io& io, Field<Io, std::vector<ReplayKill>> kills) {
    list(io, kills, 0, max_chunk_kills, [&](auto& kill) {
        Ticks at = ticks_in(kill.at);
        duration(io, at, {}, max_chunk_ticks);
        if constexpr (Io::reading) kill.at = time_of(at);
        transfer_entity_or_none(io, kill.killer);
        transfer_entity_or_none(io, kill.victim);
    });
}

}  // namespace

void write_news(RecordWriter& writer, const TickNews& news, const Content& content) {
    transfer_news(writer, news, content);
}

void read_news(RecordReader& reader, TickNews& news, const Content& content) { transfer_news(reader, news, content); }

Bytes write_kills(const std::vector<ReplayKill>& kills) {
    Bytes record;
    RecordWriter writer(record);
    transfer_kills(writer, kills);
    return record;
}

std::vector<ReplayKill> read_kills(const Bytes& record) {
    std::vector<ReplayKill> kills;
    RecordReader reader(record);
    transfer_kills(reader, kills);
    return kills;
}

}  // namespace farplane::replay
