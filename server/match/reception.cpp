#include "server/match/reception.hpp"

#include <fmt/core.h>

#include <cmath>

#include "server/match/admission.hpp"
#include "server/match/broadcast.hpp"
#include "server/match/teams.hpp"
#include "shared/system/version.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_silence = 5s;
constexpr Duration longest_greeting = 15s;
constexpr Duration longest_loading = 20s;
constexpr Duration longest_per_content_byte = 70us;  // 114 kbit/s
constexpr int ping_resolution_ms = 10;

// Counts it, and sends off a client that keeps at it. False if the client is gone.
bool offend(MatchState& match, Client& client, Offence offence) {
    ++match.counters.count(offence);
    if (client.allowed.offences.allow(match.now)) return true;
    send_off(match, client, Refusal::abuse, "your client sent too much, or too much that is not allowed");
    return false;
}

void take_packet(MatchState& match, Client& client, ByteView bytes) {
    if (!client.allowed.packets.allow(match.now)) return void(offend(match, client, Offence::flood));
    const std::optional<InputPacket> packet = decode_input_packet(bytes);
    if (!packet) return void(offend(match, client, Offence::malformed));

    client.stamp = packet->stamp;
    client.stamp_arrived = match.world.tick;
    if (client.standing != Standing::entered) return;
    if (packet->acks) client.snapshots->acknowledge(*packet->acks);
    if (packet->viewpoint && packet->viewpoint != client.viewpoint) {
        client.viewpoint = *packet->viewpoint;
        client.person.last_active = match.now;
    }
    // Honest clients are too far ahead as well, after the server has stalled: so it is counted and no more.
    if (!client.inputs.add(*packet, match.world.tick)) ++match.counters.count(Offence::future_input);
}

void grant(MatchState& match, Client& client, const Wishes& wishes) {
    if (!client.person.ship) return;
    const ShipId id = *client.person.ship;
    set_ready(match.world, id, wishes.ready);
    if (wishes.ship_class != match.world[id].next_class) set_class(match.world, match.rules, id, wishes.ship_class);

    Team& wanted = match.occupants[index_of(id)].wanted_team;
    const bool is_new = std::exchange(wanted, wishes.team) != wishes.team;
    if (!is_new || wanted == Team::none || wanted == match.world[id].condition.team || !match.rules.mode().has_teams)
        return;
    if (!may_join(match, id, wanted)) {
        tell(client, "That team has too many players.");
    } else if (!client.allowed.team_changes.allow(match.now)) {
        tell(client, "Wait a little before you change team again.");
    } else {
        return change_team(match, id, wanted);
    }
    wanted = Team::none;
}

void speak(MatchState& match, Client& client, const Say& said) {
    const std::string text = clean_text(said.text, max_chat_bytes);
    if (text.empty()) return;
    if (!client.allowed.lines.allow(match.now)) {
        if (offend(match, client, Offence::flood)) tell(client, "You are typing too fast: that line was not sent.");
        return;
    }
    client.person.last_active = match.now;

    // A copy, because a command may send its own speaker off.
    const Person speaker = client.person;
    const auto lets_through = [&](MatchObserver* observer) { return observer->on_chat(speaker, said.channel, text); };
    if (!std::ranges::all_of(match.observers, lets_through) || match.client(speaker.peer) == nullptr) return;

    const Team team = speaker.ship ? match.roster[index_of(*speaker.ship)].team : Team::none;
    if (said.channel == ChatChannel::team && team == Team::none) {
        tell(client, "You have no team to tell: that line was not sent.");
    } else if (!announce(match, {said.channel, speaker.name, team, text})) {
        tell(client, "The chat is too busy: that line was not sent.");
    }
}

// False if the client's standing does not allow the message.
bool obey(MatchState& match, Client& client, const ClientMessage& message) {
    const Standing standing = client.standing;
    if (std::holds_alternative<Goodbye>(message)) {
        match.transport.drop(client.person.peer);
        depart(match, client, Departure::left, "left");
    } else if (const auto* hello = std::get_if<Hello>(&message); hello && standing == Standing::greeting) {
        greet(match, client, *hello);
    } else if (std::holds_alternative<WantContent>(message) && standing == Standing::loading && !client.content_sent) {
        client.content_sent = 0;
    } else if (const auto* entry = std::get_if<Enter>(&message); entry && standing == Standing::loading) {
        enter(match, client, entry->wishes);
    } else if (const auto* wish = std::get_if<Wish>(&message); wish && standing == Standing::entered) {
        grant(match, client, wish->wishes);
    } else if (const auto* said = std::get_if<Say>(&message); said && standing == Standing::entered) {
        speak(match, client, *said);
    } else {
        return false;
    }
    return true;
}

void take_message(MatchState& match, Client& client, ByteView bytes) {
    if (!client.allowed.messages.allow(match.now)) return void(offend(match, client, Offence::flood));
    if (const auto version = version_of_hello(bytes); version && version != protocol_version) {
        return send_off(
            match, client, Refusal::version,
            fmt::format("the server speaks protocol {} (Farplane {}) and this client speaks protocol {}: {}",
                        protocol_version, program_version(), *version,
                        version < protocol_version ? "update the client" : "the server needs an update"));
    }
    const std::optional<ClientMessage> message = decode_client_message(bytes);
    if (!message || !obey(match, client, *message)) offend(match, client, Offence::malformed);
}

void add_client(MatchState& match, PeerId peer) {
    if (index_of(peer) >= match.clients.size()) match.clients.resize(index_of(peer) + 1);
    Client& client = *(match.clients[index_of(peer)] = std::make_unique<Client>());
    client.person = {.peer = peer, .key = match.transport.key(peer), .address = match.transport.facts(peer).address};
    client.standing_since = client.last_heard = match.now;
    ++match.connected;
}

void measure_link(MatchState& match, Client& client) {
    const Duration round_trip = match.transport.facts(client.person.peer).round_trip;
    const double loss = match.transport.loss(client.person.peer);
    client.input_loss = static_cast<std::uint8_t>(std::ceil(loss * SnapshotHead::loss_steps));

    // The round trip with room for its jitter, the input queue, and the delay that others are drawn with.
    client.explained_lag = std::chrono::ceil<Ticks>(round_trip * 5 / 4) + Ticks(loss > 0 ? 18 : 12);

    // Every change costs each client a row, so small ones are not told.
    if (!client.person.ship) return;
    const auto ping = std::min<std::int64_t>(round_trip / 1ms, RosterRow::max_ping_ms);
    std::uint16_t& shown = match.roster[index_of(*client.person.ship)].ping_ms;
    if (shown == 0 || std::abs(ping - shown) > ping_resolution_ms + shown / 8) shown = static_cast<std::uint16_t>(ping);
}

}  // namespace

void receive(MatchState& match) {
    while (const std::optional<TransportEvent> event = match.transport.poll(match.now)) {
        if (event->kind == TransportEvent::Kind::connected) {
            add_client(match, event->peer);
        } else if (Client* client = match.client(event->peer)) {
            client->last_heard = match.now;
            if (event->kind == TransportEvent::Kind::disconnected) {
                depart(match, *client, Departure::lost, "the connection was lost");
            } else {
                (event->channel == Channel::state ? take_packet : take_message)(match, *client, event->message);
            }
        }
    }
}

void watch_connections(MatchState& match) {
    for (const std::unique_ptr<Client>& client : match.clients) {
        if (!client) continue;
        const Duration in_standing = match.now - client->standing_since;
        bool stalled = false;
        switch (client->standing) {
        case Standing::greeting: stalled = in_standing > longest_greeting; break;
        case Standing::waiting: try_to_seat(match, *client); break;
        case Standing::loading:
            // It holds a seat, so it is turned away by name and address, for an admin to see.
            if (in_standing > longest_loading + longest_per_content_byte * std::ssize(match.pack->bytes)) {
                send_off(match, *client, Refusal::abuse, "joining took too long");
            }
            break;
        case Standing::entered:
            stalled = match.now - client->last_heard > longest_silence || client->outbox.size() > max_outbox_letters;
            measure_link(match, *client);
        }
        if (!stalled) continue;
        match.transport.drop(client->person.peer);
        depart(match, *client, Departure::lost, "the connection stalled");
    }
}

void take_inputs(MatchState& match) {
    for (const std::unique_ptr<Client>& client : match.clients) {
        if (!client || client->standing != Standing::entered || !client->person.ship) continue;
        Input& used = match.inputs[index_of(*client->person.ship)];
        Input input = client->inputs.take(match.world.tick);
        const Ticks claimed = std::exchange(input.view_lag, used.view_lag);
        if (input != used && !client->inputs.starved()) client->person.last_active = match.now;

        match.counters.missed_inputs += client->inputs.starved();
        match.counters.count(Offence::view_lag) += claimed > client->explained_lag;
        input.view_lag = std::min({claimed, client->explained_lag, match.settings.rewind});
        used = input;
    }
}

}  // namespace farplane
