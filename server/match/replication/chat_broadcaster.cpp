#include "server/match/replication/chat_broadcaster.hpp"

#include <algorithm>
#include <utility>

namespace farplane {
namespace {

constexpr std::size_t max_waiting_lines = 8 * Chat::max_lines;

}  // namespace

bool ChatBroadcaster::add(const ChatLine& line) {
    const Team audience = line.channel == ChatChannel::team ? line.team : Team::none;
    std::deque<ChatLine>& waiting = waiting_[index_of(audience)];
    if (waiting.size() >= max_waiting_lines) {
        if (line.channel != ChatChannel::server) return false;
        waiting.pop_front();
    }
    waiting.push_back(line);
    return true;
}

EncodedMessage ChatBroadcaster::take(Team audience) {
    std::deque<ChatLine>& waiting = waiting_[index_of(audience)];
    if (waiting.empty()) return nullptr;
    const auto end = waiting.begin() + std::min<std::ptrdiff_t>(std::ssize(waiting), Chat::max_lines);
    Chat message{{waiting.begin(), end}};
    waiting.erase(waiting.begin(), end);
    return encode_shared(std::move(message));
}

}  // namespace farplane
