#include "server/match/chat_relay.hpp"

#include <string>

#include "shared/text/clean_text.hpp"

namespace farplane::match {

void ChatRelay::relay(Connection& speaker, Team team, const protocol::Say& said, Time now) {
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

    if (said.channel == sight::ChatChannel::team && team == Team::none) {
        feeds_.tell(peer, "You have no team to tell: that line was not sent.");
    } else if (!broadcast({said.channel, speaker.person.name, team, text}, peer)) {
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
