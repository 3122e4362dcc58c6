#pragma once

#include <array>
#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include "server/match/connections/connection.hpp"
#include "server/match/replication/chat_broadcaster.hpp"
#include "server/match/replication/roster_broadcaster.hpp"
#include "server/match/replication/snapshot_pacer.hpp"
#include "server/match/replication/snapshot_stream.hpp"
#include "server/match/rounds/round.hpp"

namespace farplane::match {

// Everything that goes out to the clients who are in the game. Ships and events go in snapshots, which may be lost. The
// roster, the round's status and chat go in reliable messages, which wait in a queue for each client and leave just
// ahead of its snapshots.
class Replication {
public:
    Replication(net::Transport& transport, const Round& round) : transport_(transport), round_(round) {}

    // The connection is borrowed until `remove`. A client is first told the round and the whole roster.
    void add(const Connection& connection, std::optional<net::ByteRate> link_limit);
    void remove(net::PeerId peer);

    // Takes the acknowledgements and the spectator's viewpoint from an input packet.
    void receive(net::PeerId peer, const protocol::InputPacket& packet, Time now);

    // A line of chat for everyone or for a team. False if chat is too busy for it.
    bool broadcast(const sight::ChatLine& line) { return chat_.add(line); }

    // A line from the server to one client.
    void tell(net::PeerId peer, std::string_view text);

    void begin_round();

    // Call it after each step, once the round's SightBuilder and the roster are up to date.
    void record_step(const sight::Roster& roster);

    // To the half of the clients whose tick this is.
    void send_snapshots(Time now);

    // What a tick has just cost the server. Snapshots show the worse of the last two.
    void report_tick_cost(Duration cost) { tick_costs_ = {cost, tick_costs_.front()}; }

    // Those whose queue holds minutes of messages, and who cannot be reading.
    [[nodiscard]] std::vector<net::PeerId> backlogged() const;

    [[nodiscard]] std::size_t clients() const { return client_count_; }

private:
    // What one client has been sent, and is still to be sent.
    struct Subscriber {
        const Connection& connection;
        SnapshotPacer pacer;
        SnapshotStream snapshots;
        std::deque<EncodedMessage> queue;
        protocol::Viewpoint viewpoint;  // a spectator's
    };

    [[nodiscard]] auto subscribers() const;
    [[nodiscard]] Subscriber* subscriber_flying(EntityId entity) const;
    [[nodiscard]] EncodedMessage round_start() const;
    void route_events();
    void queue_broadcasts(const sight::Roster& roster);
    void find_due_subscribers();
    std::size_t send_queued(Subscriber& subscriber);
    void send_snapshot(Subscriber& subscriber, Time now);

    net::Transport& transport_;
    const Round& round_;
    std::vector<std::unique_ptr<Subscriber>> by_peer_;  // null where there is none
    std::vector<Subscriber*> by_ship_ = std::vector<Subscriber*>(sim::max_ships);
    std::size_t client_count_ = 0;

    SnapshotSource source_;
    RosterBroadcaster roster_;
    ChatBroadcaster chat_;
    std::array<Duration, 2> tick_costs_{};
    std::size_t first_to_serve_ = 0;

    // Kept between ticks only for their memory.
    protocol::SnapshotHead head_;
    std::vector<Subscriber*> due_;
};

}  // namespace farplane::match
