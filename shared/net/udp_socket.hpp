#pragma once

#include <array>
#include <optional>
#include <string>

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"
#include "shared/system/clock.hpp"

namespace farplane {

inline constexpr Ipv4 broadcast_host{0xFFFFFFFF};

// Only `wait` blocks.
class UdpSocket {
public:
    struct Datagram {
        Address from;
        ByteView bytes;  // Valid until the next receive.
    };

    // Port 0 picks a free one. Throws Failure.
    explicit UdpSocket(Address local);
    ~UdpSocket();
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;

    [[nodiscard]] Address address() const;

    void allow_broadcast() const;

    // Until there is something to receive.
    void wait(Duration timeout) const;

    // What the system refuses to send is lost, like any datagram.
    void send(Address to, ByteView bytes) const;

    // Nothing if the socket is empty, or the next datagram is empty or too large.
    [[nodiscard]] std::optional<Datagram> receive();

private:
    int handle_;
    std::array<std::byte, 1500> buffer_{};
};

// Blocks while DNS answers.
[[nodiscard]] std::optional<Ipv4> look_up_host(const std::string& name);

// The address of this machine that datagrams to `host` would come from, if there is a route. Sends nothing.
[[nodiscard]] std::optional<Ipv4> own_host_towards(Ipv4 host);

// ENet does not say why a socket call ended, but the system remembers for each thread.
enum class SocketOutcome { fine, would_block, failed };
void forget_socket_outcome();
[[nodiscard]] SocketOutcome last_socket_outcome();

// Throws Failure with the system's reason for the socket call that has just failed.
[[noreturn]] void throw_cannot_bind(std::string_view what, Address address);

}  // namespace farplane
