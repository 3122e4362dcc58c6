#include "shared/net/link_relay.hpp"

#include <algorithm>

namespace farplane {
namespace {

// Like a router's queue: a flood past it is lost.
constexpr std::size_t max_held = 4096;
constexpr Duration longest_step = std::chrono::milliseconds(50);

}  // namespace

LinkRelay::LinkRelay(Ipv4 local, const LinkConditions& conditions, std::uint64_t seed)
    : socket_({local, 0}), up_(conditions, Random(seed).next()), down_(conditions, Random(~seed).next()) {}

Address LinkRelay::join(Address client, Address server) {
    client_ = client;
    server_ = server;
    return {loopback_host, socket_.address().port};
}

void LinkRelay::step(Time now) {
    if (now != last_step_) step_length_ = std::min(now - last_step_, longest_step);
    last_step_ = now;
    take_in(now);
    // At the nearest step rather than the next, or stepping would add latency of its own.
    while (!held_.empty() && held_.begin()->first <= now + step_length_ / 2) {
        const auto node = held_.extract(held_.begin());
        socket_.send(node.mapped().to, node.mapped().bytes);
    }
}

void LinkRelay::take_in(Time now) {
    for (std::size_t taken = 0; taken < max_held; ++taken) {
        const auto datagram = socket_.receive();
        if (!datagram) return;
        const auto [from, bytes] = *datagram;
        if ((from != client_ && from != server_) || held_.size() >= max_held) continue;
        for (const Time arrival : (from == client_ ? up_ : down_).carry(bytes.size(), now)) {
            held_.emplace(arrival, Held{from == client_ ? server_ : client_, {bytes.begin(), bytes.end()}});
        }
    }
}

}  // namespace farplane
