#pragma once

#include <enet/enet.h>

#include <cstddef>
#include <optional>
#include <span>

#include "shared/net/wire.hpp"
#include "shared/system/clock.hpp"

// ENet reaches the system only through a handful of functions: enet_socket_* and enet_time_get. enet_platform.cpp
// defines them, and a program's own definitions win over a shared library's. So ENet opens no socket and reads no
// clock: it is a state machine over the datagrams and the time that it is given here.
namespace farplane::net {

// What stands for a socket to one ENet host. An ENetAddress is whatever the port chooses to make it.
class EnetPort {
public:
    // Copies the next datagram and returns its size, or 0 if there is none. Nothing is an error of the socket.
    virtual std::optional<std::size_t> receive_for_enet(ENetAddress& from, std::span<std::byte> into) = 0;
    virtual void send_for_enet(const ENetAddress& to, ByteView datagram) = 0;

protected:
    ~EnetPort() = default;
};

// Every call into ENet that may send, receive or ask the time is made while one of these lives. ENet passes its
// platform no pointer of ours, so this is how the port and the time get there. Each thread has its own.
class EnetCall {
public:
    EnetCall(EnetPort& port, Time now);
    ~EnetCall();
    EnetCall(const EnetCall&) = delete;
    EnetCall& operator=(const EnetCall&) = delete;

    [[nodiscard]] EnetPort& port() const { return port_; }
    [[nodiscard]] Time now() const { return now_; }

private:
    EnetPort& port_;
    Time now_;
    const EnetCall* outer_;
};

// ENet's clock: milliseconds, which wrap after 49 days.
[[nodiscard]] inline enet_uint32 enet_time_of(Time time) {
    return static_cast<enet_uint32>(time.time_since_epoch() / std::chrono::milliseconds(1));
}

// The socket of every host. If a host has another, ENet is using its own platform functions and not ours.
inline constexpr ENetSocket enet_stand_in_socket = 0x7FFFFFFF;

}  // namespace farplane::net
