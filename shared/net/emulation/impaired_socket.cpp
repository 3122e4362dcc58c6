#include "shared/net/emulation/impaired_socket.hpp"

#include <algorithm>
#include <utility>

namespace farplane::net {
namespace {

// Like a router's memory: a flood past it is lost.
constexpr std::size_t max_held = 4096;
constexpr Duration longest_step = std::chrono::milliseconds(50);

}  // namespace

ImpairedSocket::ImpairedSocket(std::unique_ptr<DatagramSocket> inner, const LinkConditions& conditions,
                               std::uint64_t seed)
    : inner_(std::move(inner)), up_(conditions, Random(seed).next()), down_(conditions, Random(~seed).next()) {}

std::optional<Datagram> ImpairedSocket::receive(Time now) {
    if (now != last_step_) begin_step(now);
    return incoming_.take(horizon(now));
}

void ImpairedSocket::send(const Route& route, ByteView bytes, Time now) {
    if (outgoing_.size() < max_held) outgoing_.send_over(up_, {route, bytes}, now);
    send_what_is_due(now);
}

void ImpairedSocket::begin_step(Time now) {
    step_length_ = std::min(now - last_step_, longest_step);
    last_step_ = now;
    send_what_is_due(now);
    for (std::size_t taken = 0; taken < max_held; ++taken) {
        const std::optional<Datagram> datagram = inner_->receive(now);
        if (!datagram) break;
        if (incoming_.size() < max_held) incoming_.send_over(down_, *datagram, now);
    }
}

void ImpairedSocket::send_what_is_due(Time now) {
    while (const std::optional<Datagram> due = outgoing_.take(horizon(now))) inner_->send(due->route, due->bytes, now);
}

// A datagram moves on at the nearest step rather than the next, or stepping would add latency of its own.
Time ImpairedSocket::horizon(Time now) const { return now + step_length_ / 2; }

}  // namespace farplane::net
