#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "server/match/replication/delay_line.hpp"
#include "server/match/replication/replication.hpp"
#include "server/match/rounds/round.hpp"

namespace farplane::match {

// Who is shown what. Normally there is one feed, the live one, for everyone. In an arranged match the spectators have a
// second, with a Replication of its own: it gets the round, the roster and the players' chat through a DelayLine, and
// the spectators' own chat stays within it.
//
// A function that Replication has too does the same here, in the client's own feed or in both.
class Feeds {
public:
    using Pack = std::shared_ptr<const content::ContentPack>;

    Feeds(net::Transport& transport, const Round& round, ThreadPool& pool);

    // These two change the feed of no client that is here already, so the spectators must be on their way out.
    void separate_spectators(Ticks delay);
    void unite() { spectators_.reset(); }

    void add(const Connection& connection, std::optional<net::ByteRate> link_limit);
    void remove(net::PeerId peer);
    void receive(net::PeerId peer, const protocol::InputPacket& packet, Time now);
    void tell(net::PeerId peer, std::string_view text);

    // `speaker` is none for the server.
    bool broadcast(const sight::ChatLine& line, std::optional<net::PeerId> speaker);

    void begin_round(Pack pack);
    void record_step(const sight::Roster& roster);
    void send_snapshots(protocol::Shedding shedding, Time now);
    void report_tick_cost(Duration cost);

    [[nodiscard]] std::vector<net::PeerId> backlogged() const;
    [[nodiscard]] std::size_t clients() const;

    [[nodiscard]] Replication& live() { return live_; }

    // Null unless the spectators have a feed of their own.
    [[nodiscard]] const DelayLine* delay_line() const { return spectators_ ? &spectators_->line : nullptr; }

private:
    struct SpectatorFeed {
        SpectatorFeed(const Feeds& feeds, Ticks delay);

        DelayLine line;
        Replication replication;
        std::shared_ptr<const RoundIdentity> announced;
    };

    [[nodiscard]] bool is_apart(net::PeerId peer) const { return spectators_ && spectators_->replication.has(peer); }
    [[nodiscard]] Replication& feed_of(net::PeerId peer) { return is_apart(peer) ? spectators_->replication : live_; }
    [[nodiscard]] RoundFrame live_frame() const;
    [[nodiscard]] RoundIdentity live_round() const { return {round_.number(), round_.rules().setup, pack_}; }
    void announce_shown_round();

    net::Transport& transport_;
    const Round& round_;
    ThreadPool& pool_;
    Pack pack_;  // of the live round
    Replication live_;
    std::unique_ptr<SpectatorFeed> spectators_;
};

}  // namespace farplane::match
