#pragma once

#include <map>
#include <optional>

#include "shared/net/emulation/link_model.hpp"
#include "shared/net/sockets/datagram_socket.hpp"

namespace farplane::net {

// Datagrams on their way over a link, each held until the time when it arrives.
class DelayLine {
public:
    // The link decides whether it arrives, when, and how many times.
    void send_over(LinkModel& link, const Datagram& datagram, Time now) {
        const std::size_t wire_bytes = datagram.bytes.size() + udp_ip_header_bytes(datagram.route.remote.host);
        for (const Time arrival : link.carry(wire_bytes, now)) {
            held_.emplace(arrival, Held{datagram.route, {datagram.bytes.begin(), datagram.bytes.end()}});
        }
    }

    // The next to have arrived by `now`. It is valid until the next take.
    [[nodiscard]] std::optional<Datagram> take(Time now) {
        if (held_.empty() || held_.begin()->first > now) return std::nullopt;
        taken_ = std::move(held_.extract(held_.begin()).mapped());
        return Datagram{taken_.route, taken_.bytes};
    }

    [[nodiscard]] std::size_t size() const { return held_.size(); }
    void clear() { held_.clear(); }

private:
    struct Held {
        Route route;
        Bytes bytes;
    };

    std::multimap<Time, Held> held_;
    Held taken_;
};

}  // namespace farplane::net
