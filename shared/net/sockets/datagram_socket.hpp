#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"
#include "shared/system/clock.hpp"

namespace farplane::net {

inline constexpr std::size_t udp_ipv4_header_bytes = 28;
inline constexpr std::size_t udp_ipv6_header_bytes = 48;

[[nodiscard]] inline std::size_t udp_ip_header_bytes(const IpAddress& host) {
    return host.is_ipv4() ? udp_ipv4_header_bytes : udp_ipv6_header_bytes;
}

// The two ends of a datagram's way. To answer along the route of a question is to answer from the address that was
// asked, which is the only answer that a NAT router or a firewall lets back in.
struct Route {
    Address remote;
    IpAddress local = any_host;  // `any_host` leaves the choice to the system
    bool by_spare_port = false;  // of a TwinSocket
    std::uint8_t hop_limit = 0;  // The router with this number drops the datagram. 0 leaves it to the system.
};

struct Datagram {
    Route route;
    ByteView bytes;  // Valid until this thread next receives, on any socket.
};

// The most datagrams that are moved in one call.
inline constexpr std::size_t datagrams_per_batch = 32;

struct ReceivedBatch {
    std::size_t count = 0;
    bool may_be_more = false;
};

// Where datagrams come from and go to: a UDP socket, the same behind a bad link, or a port of a network in memory.
// Everything above this is the same code in a test as in a release. No call blocks.
class DatagramSocket {
public:
    DatagramSocket() = default;
    DatagramSocket(const DatagramSocket&) = delete;
    DatagramSocket& operator=(const DatagramSocket&) = delete;
    virtual ~DatagramSocket() = default;

    // Nothing if none has arrived by `now`.
    [[nodiscard]] virtual std::optional<Datagram> receive(Time now) = 0;

    // What cannot be sent is lost, like any datagram.
    virtual void send(const Route& route, ByteView bytes, Time now) = 0;

    // The same for several datagrams, for a socket that can save on system calls by that. Receiving fills the start of
    // `into`, which must not be empty.
    [[nodiscard]] virtual ReceivedBatch receive_batch(std::span<Datagram> into, Time now) {
        const std::optional<Datagram> datagram = receive(now);
        if (!datagram) return {};
        into.front() = *datagram;
        return {.count = 1, .may_be_more = true};
    }
    virtual void send_batch(std::span<const Datagram> datagrams, Time now) {
        for (const Datagram& datagram : datagrams) send(datagram.route, datagram.bytes, now);
    }

    [[nodiscard]] virtual Address address() const = 0;
};

}  // namespace farplane::net
