#include "server/match/broadcast.hpp"

#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

// For all clients together in one tick: about a millisecond.
constexpr int content_pieces_per_tick = 256;

constexpr std::size_t content_piece_bytes = 1100;  // one datagram
constexpr std::size_t content_window_bytes = std::size_t{32} * 1024;
constexpr std::size_t letter_window_bytes = std::size_t{8} * 1024;
constexpr Ticks battle_interval = 5 * Newsroom::interval;

template <typename Action>
void for_each_entered(MatchState& match, const Action& action) {
    for (const std::unique_ptr<Client>& client : match.clients) {
        if (client && client->standing == Standing::entered) action(*client);
    }
}

// Starts somewhere else each tick, so that a budget that runs out does so for different clients.
template <typename Action>
void for_each_in_turn(MatchState& match, const Action& action) {
    constexpr std::size_t stride = 389;
    const std::size_t count = match.clients.size();
    std::size_t index = count == 0 ? 0 : (match.first_to_serve += stride) % count;
    for (std::size_t left = count; left > 0; --left, index = index + 1 == count ? 0 : index + 1) action(index);
}

Letter round_start(const MatchState& match) {
    return letter_of(RoundStart{match.rotation.round_number, match.rules.setup, match.newsroom.status()});
}

void start_snapshots(Client& client, const Letter& start) {
    client.snapshots = std::make_unique<SnapshotStream>(static_cast<std::uint32_t>(index_of(client.person.peer) / 2));
    client.outbox.push_back(start);
}

Client* pilot_of(const MatchState& match, EntityId entity) {
    const std::optional<ShipId> id = ship_of(entity);
    return id && match.world.has(*id) ? match.occupants[index_of(*id)].client : nullptr;
}

// Fills in the client's own part of the head.
Watcher describe(const MatchState& match, const Client& client, SnapshotHead& head) {
    constexpr Ticks longest_hold{255};
    const auto after_now = [&](Tick tick) { return std::clamp(tick - head.tick, -longest_hold, longest_hold); };
    head.input_loss = client.input_loss;
    head.echo = client.stamp ? std::optional(Echo{*client.stamp, -after_now(client.stamp_arrived)}) : std::nullopt;
    head.own.reset();
    if (!client.person.ship)
        return {.eye = {client.viewpoint.camera, {}}, .followed = {client.viewpoint.subject, EntityId::none}};

    const Ship& ship = match.world[*client.person.ship];
    head.own = {ship.flight, ship.condition, std::nullopt};
    if (const std::optional<Tick> newest = client.inputs.newest()) head.own->newest_input = after_now(*newest);
    return {entity_of(*client.person.ship),
            ship.condition.life,
            ship.flight.pose,
            {ship.input.target, ship.condition.incoming_missile}};
}

// A bulletin for everyone is spread over most of the time until the next. When more is waiting, up to four letters for
// each client go in that time, which covers a bulletin and both chats.
std::size_t letters_for_tick(std::span<Client* const> due) {
    constexpr std::size_t fewest = 96;
    std::size_t waiting = 0;
    for (const Client* client : due) waiting += client->outbox.size();
    return std::max(fewest, std::min(waiting / 4, due.size() * 2 / 3));
}

// About a datagram's worth. Returns how many letters that was.
std::size_t send_letters(MatchState& match, Client& client) {
    if (client.outbox.empty() || match.transport.facts(client.person.peer).unacknowledged_bytes > letter_window_bytes)
        return 0;
    std::size_t count = 0;
    for (std::size_t bytes = 0; !client.outbox.empty() && bytes < max_state_bytes / 2; ++count) {
        const std::vector<std::byte>& letter = *client.outbox.front();
        match.transport.send(client.person.peer, Channel::control, letter);
        client.snapshots->charge(letter.size());
        bytes += letter.size();
        client.outbox.pop_front();
    }
    return count;
}

}  // namespace

void introduce(MatchState& match, Client& client) {
    start_snapshots(client, round_start(match));
    const std::vector<Letter>& roster = match.newsroom.back_issues();
    client.outbox.insert(client.outbox.end(), roster.begin(), roster.end());
}

void announce_round(MatchState& match) {
    match.source.history.clear();
    match.newsroom.start_round(match.world.round);
    const Letter start = round_start(match);
    for_each_entered(match, [&](Client& client) { start_snapshots(client, start); });
}

bool announce(MatchState& match, const ChatLine& line) {
    if (!match.newsroom.post(line)) return false;
    match.notify(&MatchObserver::on_line, line);
    return true;
}

void tell(Client& client, std::string_view text) {
    const ChatLine line{.channel = ChatChannel::server, .text = clean_text(text, max_chat_bytes)};
    if (!line.text.empty()) client.outbox.push_back(letter_of(Chat{{line}}));
}

void route_events(MatchState& match) {
    for (const Event& event : match.world.events) {
        Client* const actor = pilot_of(match, event.actor);
        Client* const subject = pilot_of(match, event.subject);
        if (actor != nullptr) actor->snapshots->post(event);
        if (subject != nullptr && subject != actor) {
            subject->snapshots->post(event);
            if (event.by_weapon) subject->snapshots->interest().note_attacker(event.actor, event.tick);
        }
        match.counters.kills += event.kind == EventKind::kill;
        if (event.kind < EventKind::kill) continue;

        for_each_entered(match, [&](Client& client) {
            if (&client == actor || &client == subject) return;
            const bool for_everyone = event.kind > EventKind::detonation;
            if (for_everyone || client.snapshots->interest().sees(event.subject, event.position))
                client.snapshots->post(event);
        });
    }
}

void publish_news(MatchState& match) {
    const auto is_due = [&](Ticks interval) {
        return (match.world.tick - match.rotation.started) % interval == Ticks(1);
    };
    if (!is_due(Newsroom::interval)) return;
    const std::vector<Cluster>* battle = is_due(battle_interval) ? &match.survey.battle() : nullptr;
    for (const Newsroom::Dispatch& dispatch : match.newsroom.publish(match.roster, match.world.round, battle)) {
        for_each_entered(match, [&](Client& client) {
            const std::optional<ShipId> ship = client.person.ship;
            if (!dispatch.only_for || (ship && match.roster[index_of(*ship)].team == dispatch.only_for)) {
                client.outbox.push_back(dispatch.letter);
            }
        });
    }
}

void send_snapshots(MatchState& match) {
    SnapshotHead& head = match.head;
    head.round = match.rotation.round_number;
    head.tick = match.world.tick;
    head.tick_cost = std::chrono::ceil<SnapshotHead::TickCost>(
        std::min<Duration>(std::ranges::max(match.recent_costs), SnapshotHead::max_tick_cost));

    std::vector<Client*>& due = match.due_clients;
    due.clear();
    for_each_in_turn(match, [&](std::size_t peer) {
        if ((peer + head.tick.raw) % snapshot_interval.count() != 0) return;
        Client* client = match.clients[peer].get();
        if (client != nullptr && client->standing == Standing::entered) due.push_back(client);
    });

    const std::size_t letter_budget = letters_for_tick(due);
    std::size_t letters = 0;
    std::array<std::byte, max_state_bytes> buffer;
    for (std::size_t i = 0; i < due.size(); ++i) {
        if (i + 1 < due.size()) due[i + 1]->snapshots->prefetch_for(match.source);
        Client& client = *due[i];
        if (letters < letter_budget) letters += send_letters(match, client);
        const Watcher watcher = describe(match, client, head);
        const ByteView snapshot = client.snapshots->write(head, watcher, match.source, buffer);
        if (!snapshot.empty()) match.transport.send(client.person.peer, Channel::state, snapshot);
    }
}

void send_content(MatchState& match) {
    if (match.connected == match.entered) return;
    const ByteView content = match.pack->bytes;
    int pieces = 0;
    for_each_in_turn(match, [&](std::size_t peer) {
        Client* client = match.clients[peer].get();
        if (client == nullptr || client->standing != Standing::loading || !client->content_sent) return;
        std::size_t& sent = *client->content_sent;
        std::size_t in_flight = match.transport.facts(client->person.peer).unacknowledged_bytes;
        for (; sent < content.size() && in_flight < content_window_bytes && pieces < content_pieces_per_tick;
             ++pieces) {
            const ByteView piece = content.subspan(sent, std::min(content_piece_bytes, content.size() - sent));
            match.transport.send(client->person.peer, Channel::content, piece);
            sent += piece.size();
            in_flight += piece.size();
        }
    });
}

}  // namespace farplane
