#include "server/match/replication/chat_broadcaster.hpp"

#include <algorithm>
#include <utility>

namespace farplane::match {
namespace {

constexpr std::size_t max_waiting_lines = 8 * protocol::Chat::max_lines;

}  // namespace

bool ChatBroadcaster::add(const sight::ChatLine& line) {
    const Team audience = line.channel == sight::ChatChannel::team ? line.team : Team::none;
    std::deque<sight::ChatLine>& waiting = waiting_[index_of(audience)];
    if (waiting.size() >= max_waiting_lines) {
        if (line.channel != sight::ChatChannel::server) return false;
        waiting.pop_front();
    }
    waiting.push_back(line);
    return true;
}

EncodedMessage ChatBroadcaster::take(Team audience) {
    std::deque<sight::ChatLine>& waiting = waiting_[index_of(audience)];
    if (waiting.empty()) return nullptr;
    const auto end = waiting.begin() + std::min<std::ptrdiff_t>(std::ssize(waiting), protocol::Chat::max_lines);
    protocol::Chat message{{waiting.begin(), end}};
    waiting.erase(waiting.begin(), end);
    return encode_shared(std::move(message));
}

}  // namespace farplane::match
