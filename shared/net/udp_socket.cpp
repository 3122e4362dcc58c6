#include "shared/net/udp_socket.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "shared/net/enet_calls.hpp"
#include "shared/system/error.hpp"

namespace farplane {

void start_enet() {
    static const bool started = enet_initialize() == 0;
    if (!started) throw Failure("cannot start the network library");
}

void send_datagram(ENetSocket socket, Address to, ByteView bytes) {
    const ENetAddress address = to_enet(to);
    const ENetBuffer buffer = buffer_of(bytes);
    enet_socket_send(socket, &address, &buffer, 1);
}

Address bound_address(ENetSocket socket) {
    ENetAddress address{};
    enet_socket_get_address(socket, &address);
    return from_enet(address);
}

int smaller_buffer_bytes(ENetSocket socket) {
    const auto granted = [socket](int buffer) {
        int bytes = 0;
        socklen_t size = sizeof bytes;
        ::getsockopt(socket, SOL_SOCKET, buffer, &bytes, &size);
        return bytes / 2;  // Linux reports double what it was asked for, to cover its bookkeeping.
    };
    return std::min(granted(SO_RCVBUF), granted(SO_SNDBUF));
}

UdpSocket::UdpSocket(Address local) {
    start_enet();
    const ENetAddress address = to_enet(local);
    handle_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (handle_ == ENET_SOCKET_NULL || enet_socket_bind(handle_, &address) != 0) {
        enet_socket_destroy(handle_);
        throw_cannot_bind("UDP", local);
    }
    enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
}

UdpSocket::~UdpSocket() { enet_socket_destroy(handle_); }

Address UdpSocket::address() const { return bound_address(handle_); }

void UdpSocket::allow_broadcast() const { enet_socket_set_option(handle_, ENET_SOCKOPT_BROADCAST, 1); }

void UdpSocket::wait(Duration timeout) const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Duration{})).count();
    enet_socket_wait(handle_, &condition, static_cast<enet_uint32>(milliseconds));
}

void UdpSocket::send(Address to, ByteView bytes) const { send_datagram(handle_, to, bytes); }

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
    ENetAddress from{};
    ENetBuffer buffer = buffer_of(buffer_);
    const int size = enet_socket_receive(handle_, &from, &buffer, 1);
    if (size <= 0) return std::nullopt;
    return Datagram{from_enet(from), ByteView(buffer_).first(static_cast<std::size_t>(size))};
}

std::optional<Ipv4> look_up_host(const std::string& name) {
    start_enet();
    ENetAddress address{};
    if (enet_address_set_host(&address, name.c_str()) != 0) return std::nullopt;
    return from_enet(address).host;
}

std::optional<Ipv4> own_host_towards(Ipv4 host) {
    start_enet();
    const ENetAddress address = to_enet({host, default_game_port});
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    std::optional<Ipv4> own;
    if (enet_socket_connect(socket, &address) == 0) own = bound_address(socket).host;
    enet_socket_destroy(socket);
    return own;
}

void forget_socket_outcome() { errno = 0; }

SocketOutcome last_socket_outcome() {
    if (errno == 0) return SocketOutcome::fine;
    return errno == EWOULDBLOCK ? SocketOutcome::would_block : SocketOutcome::failed;
}

void throw_cannot_bind(std::string_view what, Address address) {
    const int error = errno;
    std::string why = std::generic_category().message(error);
    if (error == EADDRINUSE) why = "the port is already in use (stop the other program, or choose another port)";
    if (error == EADDRNOTAVAIL) why = "this machine does not have that address";
    throw Failure(fmt::format("cannot bind {} on {}: {}", what, to_string(address), why));
}

}  // namespace farplane
