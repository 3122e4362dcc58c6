#include "shared/net/tcp_socket.hpp"

#include "shared/net/enet_calls.hpp"
#include "shared/net/udp_socket.hpp"

namespace farplane {

TcpStream::TcpStream(int handle, Address remote) : handle_(handle), remote_(remote) {
    enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(handle_, ENET_SOCKOPT_NODELAY, 1);
}

TcpStream::~TcpStream() { enet_socket_destroy(handle_); }

std::optional<std::size_t> TcpStream::receive(std::span<std::byte> into) const {
    ENetBuffer buffer = buffer_of(into);
    forget_socket_outcome();
    const int size = enet_socket_receive(handle_, nullptr, &buffer, 1);
    if (size <= 0 && last_socket_outcome() != SocketOutcome::would_block) return std::nullopt;
    return size;
}

std::optional<std::size_t> TcpStream::send(ByteView bytes) const {
    const ENetBuffer buffer = buffer_of(bytes);
    const int size = enet_socket_send(handle_, nullptr, &buffer, 1);
    if (size < 0) return std::nullopt;
    return size;
}

TcpListener::TcpListener(Address local, std::string_view purpose) {
    start_enet();
    const ENetAddress address = to_enet(local);
    handle_ = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    enet_socket_set_option(handle_, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(handle_, ENET_SOCKOPT_NONBLOCK, 1);
    if (enet_socket_bind(handle_, &address) != 0 || enet_socket_listen(handle_, -1) != 0) {
        enet_socket_destroy(handle_);
        throw_cannot_bind(purpose, local);
    }
}

TcpListener::~TcpListener() { enet_socket_destroy(handle_); }

Address TcpListener::address() const { return bound_address(handle_); }

std::unique_ptr<TcpStream> TcpListener::accept() const {
    ENetAddress remote{};
    const ENetSocket accepted = enet_socket_accept(handle_, &remote);
    return accepted == ENET_SOCKET_NULL ? nullptr : std::make_unique<TcpStream>(accepted, from_enet(remote));
}

}  // namespace farplane
