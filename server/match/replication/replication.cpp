#include "server/match/replication/replication.hpp"

#include <algorithm>
#include <ranges>

#include "shared/text/clean_text.hpp"

namespace farplane::match {
namespace {

constexpr Ticks broadcast_interval{12};
constexpr Ticks cluster_interval = 5 * broadcast_interval;

constexpr std::size_t max_queued_messages = 1024;
constexpr std::size_t most_unacknowledged_bytes = std::size_t{8} * 1024;

// Neighbouring peers get their snapshots on alternate ticks, so each pair shares a place in the stagger.
SnapshotStream new_stream(net::PeerId peer) { return SnapshotStream(static_cast<std::uint32_t>(index_of(peer) / 2)); }

// How many reliable messages may leave in one tick, for all clients together. A broadcast to everyone is spread over
// most of the time until the next. When more is waiting, up to four messages for each client go in that time, which
// covers the roster and both kinds of chat.
std::size_t message_budget(std::size_t clients_due, std::size_t messages_waiting) {
    constexpr std::size_t fewest = 96;
    const std::size_t share_of_waiting = messages_waiting / 4;
    const std::size_t most = clients_due * 2 / 3;
    return std::max(fewest, std::min(share_of_waiting, most));
}

// Fills in the part of the head that is about this client.
void describe_client(const Connection& connection, const sim::World& world, protocol::SnapshotHead& head) {
    constexpr Ticks longest_offset{255};
    const auto ticks_after_now = [&](Tick tick) {
        return std::clamp(tick - head.tick, -longest_offset, longest_offset);
    };

    const LinkStatus& link = connection.link;
    head.input_loss = link.input_loss;
    head.echo.reset();
    if (link.stamp) head.echo = protocol::Echo{*link.stamp, -ticks_after_now(link.stamp_arrived)};

    head.own.reset();
    if (!connection.person.ship) return;
    const sim::Ship& ship = world[*connection.person.ship];
    head.own = {ship.flight, ship.status, std::nullopt};
    if (const std::optional<Tick> newest = connection.inputs.newest()) {
        head.own->newest_input = ticks_after_now(*newest);
    }
}

Watcher watcher_in(ShipId id, const sim::World& world) {
    const sim::Ship& ship = world[id];
    return {.self = entity_of(id),
            .life = ship.status.life,
            .eye = ship.flight.pose,
            .followed = {ship.input.target, ship.status.incoming_missile}};
}

Watcher watcher_at(const protocol::Viewpoint& viewpoint) {
    return {.eye = {viewpoint.camera, {}}, .followed = {viewpoint.subject, EntityId::none}};
}

}  // namespace

auto Replication::subscribers() const {
    using Slot = std::unique_ptr<Subscriber>;
    return by_peer_ | std::views::filter([](const Slot& slot) { return slot != nullptr; }) |
           std::views::transform([](const Slot& slot) -> Subscriber& { return *slot; });
}

void Replication::add(const Connection& connection, std::optional<net::ByteRate> link_limit) {
    const net::PeerId peer = connection.person.peer;
    if (index_of(peer) >= by_peer_.size()) by_peer_.resize(index_of(peer) + 1);
    by_peer_[index_of(peer)] =
        std::make_unique<Subscriber>(Subscriber{connection, SnapshotPacer(link_limit), new_stream(peer)});
    Subscriber& subscriber = *by_peer_[index_of(peer)];
    if (connection.person.ship) by_ship_[index_of(*connection.person.ship)] = &subscriber;
    ++client_count_;

    subscriber.queue.push_back(round_start());
    const std::vector<EncodedMessage>& roster = roster_.whole_roster();
    subscriber.queue.insert(subscriber.queue.end(), roster.begin(), roster.end());
}

void Replication::remove(net::PeerId peer) {
    std::unique_ptr<Subscriber>& subscriber = by_peer_[index_of(peer)];
    if (const std::optional<ShipId> ship = subscriber->connection.person.ship) by_ship_[index_of(*ship)] = nullptr;
    subscriber.reset();
    --client_count_;
}

void Replication::receive(net::PeerId peer, const protocol::InputPacket& packet, Time now) {
    Subscriber& subscriber = *by_peer_[index_of(peer)];
    if (packet.acks) {
        subscriber.snapshots.acknowledge(*packet.acks);
        subscriber.pacer.acknowledge(*packet.acks, packet.stamp, now);
    }
    if (packet.viewpoint) subscriber.viewpoint = *packet.viewpoint;
}

void Replication::tell(net::PeerId peer, std::string_view text) {
    const sight::ChatLine line{.channel = sight::ChatChannel::server, .text = clean_text(text, sight::max_chat_bytes)};
    if (!line.text.empty()) by_peer_[index_of(peer)]->queue.push_back(encode_shared(protocol::Chat{{line}}));
}

std::vector<net::PeerId> Replication::backlogged() const {
    std::vector<net::PeerId> peers;
    for (const Subscriber& subscriber : subscribers()) {
        if (subscriber.queue.size() > max_queued_messages) peers.push_back(subscriber.connection.person.peer);
    }
    return peers;
}

EncodedMessage Replication::round_start() const {
    return encode_shared(protocol::RoundStart{round_.number(), round_.rules().setup, roster_.status()});
}

void Replication::begin_round() {
    source_.history.clear();
    roster_.begin_round(round_.world().round);
    const EncodedMessage start = round_start();
    for (Subscriber& subscriber : subscribers()) {
        subscriber.snapshots = new_stream(subscriber.connection.person.peer);
        subscriber.queue.push_back(start);
    }
}

void Replication::record_step(const sight::Roster& roster) {
    source_.record(round_.world().tick, round_.sight_builder().contacts(), roster.size());
    route_events();
    if (round_.age() % broadcast_interval == Ticks(1)) queue_broadcasts(roster);
}

Replication::Subscriber* Replication::subscriber_flying(EntityId entity) const {
    const std::optional<ShipId> ship = ship_of(entity);
    return ship ? by_ship_[index_of(*ship)] : nullptr;
}

void Replication::route_events() {
    for (const sim::Event& event : round_.world().events) {
        Subscriber* const actor = subscriber_flying(event.actor);
        Subscriber* const subject = subscriber_flying(event.subject);
        if (actor != nullptr) actor->snapshots.post(event);
        if (subject != nullptr && subject != actor) {
            subject->snapshots.post(event);
            if (event.by_weapon) subject->snapshots.interest().note_attacker(event.actor, event.tick);
        }

        const sim::Audience audience = sim::traits_of(event.kind).audience;
        if (audience == sim::Audience::participants) continue;
        for (Subscriber& other : subscribers()) {
            if (&other == actor || &other == subject) continue;
            if (audience == sim::Audience::everyone || other.snapshots.interest().sees(event.subject, event.position)) {
                other.snapshots.post(event);
            }
        }
    }
}

void Replication::queue_broadcasts(const sight::Roster& roster) {
    const bool with_clusters = round_.age() % cluster_interval == Ticks(1);
    std::vector<EncodedMessage> for_everyone =
        roster_.changes(roster, round_.world().round, with_clusters ? &round_.sight_builder().battle() : nullptr);
    if (EncodedMessage chat = chat_.take(Team::none)) for_everyone.push_back(std::move(chat));
    const std::array<EncodedMessage, 2> team_chat{chat_.take(Team::red), chat_.take(Team::blue)};

    for (Subscriber& subscriber : subscribers()) {
        for (const EncodedMessage& message : for_everyone) subscriber.queue.push_back(message);
        const std::optional<ShipId> ship = subscriber.connection.person.ship;
        const Team team = ship ? roster[index_of(*ship)].team : Team::none;
        if (team != Team::none && team_chat[side_of(team)]) subscriber.queue.push_back(team_chat[side_of(team)]);
    }
}

void Replication::send_snapshots(Time now) {
    head_.round = round_.number();
    head_.tick = round_.world().tick;
    head_.tick_cost = std::chrono::ceil<protocol::SnapshotHead::TickCost>(
        std::min<Duration>(std::ranges::max(tick_costs_), protocol::SnapshotHead::max_tick_cost));

    find_due_subscribers();
    std::size_t waiting = 0;
    for (const Subscriber* subscriber : due_) waiting += subscriber->queue.size();
    const std::size_t budget = message_budget(due_.size(), waiting);

    std::size_t messages_sent = 0;
    for (std::size_t i = 0; i < due_.size(); ++i) {
        if (i + 1 < due_.size()) due_[i + 1]->snapshots.prefetch_for(source_);
        Subscriber& subscriber = *due_[i];
        if (!subscriber.pacer.may_send(now)) continue;
        if (messages_sent < budget) messages_sent += send_queued(subscriber);
        send_snapshot(subscriber, now);
    }
}

// The order starts somewhere else each tick, so that a budget that runs out does so for different clients.
void Replication::find_due_subscribers() {
    constexpr std::size_t stride = 389;  // a prime, so that every client comes first in turn
    due_.clear();
    for (std::size_t peer = 0; peer < by_peer_.size(); ++peer) {
        const bool its_turn = (peer + head_.tick.raw) % protocol::snapshot_interval.count() == 0;
        if (its_turn && by_peer_[peer]) due_.push_back(by_peer_[peer].get());
    }
    if (due_.empty()) return;
    if (head_.tick.raw % protocol::snapshot_interval.count() == 0) first_to_serve_ += stride;
    std::ranges::rotate(due_, due_.begin() + static_cast<std::ptrdiff_t>(first_to_serve_ % due_.size()));
}

// About a datagram's worth. Returns how many messages that was.
std::size_t Replication::send_queued(Subscriber& subscriber) {
    if (subscriber.queue.empty()) return 0;
    const net::PeerId peer = subscriber.connection.person.peer;
    if (transport_.facts(peer).unacknowledged_bytes > most_unacknowledged_bytes) return 0;

    std::size_t count = 0;
    for (std::size_t bytes = 0; !subscriber.queue.empty() && bytes < net::max_state_bytes / 2; ++count) {
        if (!subscriber.pacer.may_send_message()) break;
        const std::vector<std::byte>& message = *subscriber.queue.front();
        transport_.send(peer, net::Channel::control, message);
        subscriber.snapshots.charge(message.size());
        subscriber.pacer.count_message(message.size() + net::message_overhead_bytes);
        bytes += message.size();
        subscriber.queue.pop_front();
    }
    return count;
}

void Replication::send_snapshot(Subscriber& subscriber, Time now) {
    const sim::World& world = round_.world();
    const ClientInfo& person = subscriber.connection.person;
    describe_client(subscriber.connection, world, head_);
    const Watcher watcher = person.ship ? watcher_in(*person.ship, world) : watcher_at(subscriber.viewpoint);

    SnapshotPacer& pacer = subscriber.pacer;
    head_.link_limit_kbit = pacer.limit_to_show();
    head_.withheld = pacer.withheld_to_show();
    subscriber.snapshots.interest().set_detail(pacer.detail());

    std::array<std::byte, net::max_state_bytes> buffer;
    const std::span<std::byte> room = std::span(buffer).first(pacer.largest_snapshot());
    const net::ByteView snapshot = subscriber.snapshots.write(head_, watcher, source_, room);
    if (snapshot.empty()) return;
    transport_.send(person.peer, net::Channel::state, snapshot);
    const std::size_t overhead = net::udp_ip_header_bytes(person.address.host) + net::state_overhead_bytes;
    pacer.count_snapshot(head_.tick, snapshot.size() + overhead, now);
}

}  // namespace farplane::match
