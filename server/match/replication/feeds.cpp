#include "server/match/replication/feeds.hpp"

#include <utility>

namespace farplane::match {
namespace {

// The live round may be played with another pack than the one that the spectators need.
protocol::NextContent pack_of(const RoundIdentity& round) { return {round.pack->hash, round.pack->bytes.size()}; }

}  // namespace

Feeds::Feeds(net::Transport& transport, const Round& round, ThreadPool& pool)
    : transport_(transport), round_(round), pool_(pool), live_(transport, round.world(), pool) {}

Feeds::SpectatorFeed::SpectatorFeed(const Feeds& feeds, Ticks delay)
    : line(delay, feeds.live_round(), feeds.round_.world().round),
      replication(feeds.transport_, feeds.round_.world(), feeds.pool_) {}

void Feeds::separate_spectators(Ticks delay) {
    spectators_ = std::make_unique<SpectatorFeed>(*this, delay);
    announce_shown_round();
}

void Feeds::add(const Connection& connection, std::optional<net::ByteRate> link_limit) {
    if (!spectators_ || !connection.person.spectator) return live_.add(connection, link_limit);
    transport_.send(connection.person.peer, net::Channel::control, *encode_shared(pack_of(*spectators_->announced)));
    spectators_->replication.add(connection, link_limit);
}

// A spectator's feed may have gone before they have.
void Feeds::remove(net::PeerId peer) {
    if (Replication& feed = feed_of(peer); feed.has(peer)) feed.remove(peer);
}

void Feeds::receive(net::PeerId peer, const protocol::InputPacket& packet, Time now) {
    feed_of(peer).receive(peer, packet, now);
}

void Feeds::tell(net::PeerId peer, std::string_view text) { feed_of(peer).tell(peer, text); }

bool Feeds::broadcast(const sight::ChatLine& line, std::optional<net::PeerId> speaker) {
    if (speaker && is_apart(*speaker)) return spectators_->replication.broadcast(line);
    if (!live_.broadcast(line)) return false;
    if (spectators_ && sight::is_public(line.channel)) spectators_->line.add_line(line);
    return true;
}

void Feeds::begin_round(Pack pack) {
    pack_ = std::move(pack);
    live_.begin_round(round_.number(), round_.rules().setup, round_.world().round);
    if (!spectators_) return;
    spectators_->line.begin_round(live_round(), round_.world().round);
    announce_shown_round();
}

void Feeds::record_step(const sight::Roster& roster) {
    live_.record_step(live_frame(), roster);
    if (!spectators_) return;

    DelayLine& line = spectators_->line;
    line.step(live_frame(), roster);
    announce_shown_round();
    for (const sight::ChatLine& said : line.lines()) spectators_->replication.broadcast(said);
    spectators_->replication.record_step(line.frame(), line.roster());
}

void Feeds::announce_shown_round() {
    auto& [line, replication, announced] = *spectators_;
    if (announced == line.round()) return;
    announced = line.round();
    replication.send_to_all(encode_shared(pack_of(*announced)));
    replication.begin_round(announced->number, announced->setup, line.frame().status);
}

void Feeds::send_snapshots(protocol::Shedding shedding, Time now) {
    live_.send_snapshots(live_frame(), shedding, now);
    if (spectators_) spectators_->replication.send_snapshots(spectators_->line.frame(), shedding, now);
}

void Feeds::report_tick_cost(Duration cost) {
    live_.report_tick_cost(cost);
    if (spectators_) spectators_->replication.report_tick_cost(cost);
}

std::vector<net::PeerId> Feeds::backlogged() const {
    std::vector<net::PeerId> peers = live_.backlogged();
    if (spectators_) {
        const std::vector<net::PeerId> others = spectators_->replication.backlogged();
        peers.insert(peers.end(), others.begin(), others.end());
    }
    return peers;
}

std::size_t Feeds::clients() const { return live_.clients() + (spectators_ ? spectators_->replication.clients() : 0); }

RoundFrame Feeds::live_frame() const {
    const sim::World& world = round_.world();
    return {world.tick, world.round, round_.sight_builder().contacts(), world.events, world.mode};
}

}  // namespace farplane::match
