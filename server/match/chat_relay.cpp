#include "server/match/chat_relay.hpp"

#include <string>

#include "shared/text/clean_text.hpp"

namespace farplane::match {

void ChatRelay::relay(Connection& speaker, const protocol::Say& said, Time now) {
    const std::string text = clean_text(said.text, sight::max_chat_bytes);
    if (text.empty()) return;
    const net::PeerId peer = speaker.person.peer;
    if (!speaker.limits.chat_lines.allow(now)) {
        feeds_.tell(peer, "You are typing too fast: that line was not sent.");
        connections_.punish(speaker, Offence::flood, now);
        return;
    }
    speaker.person.idle_for = {};
    if (!observers_.allow_chat(speaker.person, said.channel, text) || speaker.closed) return;

    const std::optional<ShipId> ship = speaker.person.ship;
    const Team team = ship ? world_[*ship].status.team : Team::none;
    const WingId wing = ship ? world_[*ship].wing : WingId::none;
    const sight::ChatLine line{said.channel, speaker.person.name, team, text};
    if (said.channel == sight::ChatChannel::wing && wing == WingId::none) {
        feeds_.tell(peer, "You have no wing to tell: that line was not sent.");
    } else if (said.channel == sight::ChatChannel::wing) {
        feeds_.live().send_to(world_[wing].members, encode_shared(protocol::Chat{{line}}));
        observers_.notify(&MatchObserver::on_line, line);
    } else if (said.channel == sight::ChatChannel::team && team == Team::none) {
        feeds_.tell(peer, "You have no team to tell: that line was not sent.");
    } else if (!broadcast(line, peer)) {
        feeds_.tell(peer, "The chat is too busy: that line was not sent.");
    }
}

void ChatRelay::announce(std::string_view text) {
    broadcast({.channel = sight::ChatChannel::server, .text = clean_text(text, sight::max_chat_bytes)}, std::nullopt);
}

bool ChatRelay::broadcast(const sight::ChatLine& line, std::optional<net::PeerId> speaker) {
    if (!feeds_.broadcast(line, speaker)) return false;
    observers_.notify(&MatchObserver::on_line, line);
    return true;
}

}  // namespace farplane::match
