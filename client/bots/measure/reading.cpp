#include "client/bots/measure/reading.hpp"

#include <algorithm>

namespace farplane::bots {

BotStatus& BotStatus::operator+=(const BotStatus& more) {
    in_sessions += more.in_sessions;
    connecting += more.connecting;
    downloading += more.downloading;
    playing += more.playing;
    in_match += more.in_match;
    churning += more.churning;
    kept_out += more.kept_out;
    if (more.silence) silence = std::min(*more.silence, silence.value_or(Duration::max()));
    if (server_name.empty()) server_name = more.server_name;
    if (!server_key) server_key = more.server_key;
    if (mode.empty()) mode = more.mode;
    return *this;
}

BotStatus Reading::status() const {
    BotStatus all;
    for (const BotStatus& server : servers) all += server;
    return all;
}

Reading& Reading::operator+=(const Reading& concurrent) {
    period.add_concurrent(concurrent.period);
    servers.resize(std::max(servers.size(), concurrent.servers.size()));
    for (std::size_t i = 0; i < concurrent.servers.size(); ++i) servers[i] += concurrent.servers[i];
    interrupted = interrupted || concurrent.interrupted;
    return *this;
}

}  // namespace farplane::bots
