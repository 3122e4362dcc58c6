#include "shared/net/sockets/tcp_socket.hpp"

#include <system_error>
#include <utility>

#include "shared/net/sockets/host_lookup.hpp"
#include "shared/net/sockets/system_socket.hpp"

namespace farplane::net {
namespace {

// What a call that moves bytes has returned: 0 if it would have blocked, and nothing if it failed.
std::optional<std::size_t> bytes_moved(std::ptrdiff_t result) {
    if (result >= 0) return static_cast<std::size_t>(result);
    const std::error_code error = last_socket_error();
    const bool may_try_again = error == std::errc::operation_would_block || error == std::errc::interrupted;
    return may_try_again ? std::optional<std::size_t>(0) : std::nullopt;
}

}  // namespace

TcpStream::TcpStream(SystemSocket socket, const Address& remote)
    : socket_(std::make_unique<SystemSocket>(std::move(socket))), remote_(remote) {
    socket_->set_option(IPPROTO_TCP, TCP_NODELAY, 1);
}

TcpStream::~TcpStream() = default;

std::optional<std::size_t> TcpStream::receive(std::span<std::byte> into) const {
    const std::ptrdiff_t result = receive_bytes(socket_->handle(), into);
    const bool closed_by_remote = result == 0;
    return closed_by_remote ? std::nullopt : bytes_moved(result);
}

std::optional<std::size_t> TcpStream::send(ByteView bytes) const {
    return bytes_moved(send_bytes(socket_->handle(), bytes));
}

TcpListener::TcpListener(const Address& local, std::string_view purpose) {
    listen_on(local, purpose);
    if (local.host == loopback_host && machine_has_ipv6()) listen_on({ipv6_loopback_host, address().port}, purpose);
}

TcpListener::~TcpListener() = default;

void TcpListener::listen_on(const Address& local, std::string_view purpose) {
    SystemSocket socket = SystemSocket::bound_to(local, SOCK_STREAM, purpose);
    if (::listen(socket.handle(), SOMAXCONN) != 0) throw_cannot_bind(purpose, local);
    sockets_.push_back(std::move(socket));
}

Address TcpListener::address() const { return sockets_.front().address(); }

std::unique_ptr<TcpStream> TcpListener::accept() const {
    for (const SystemSocket& socket : sockets_) {
        Address remote;
        SystemSocket accepted = socket.accept(remote);
        if (accepted.is_open()) return std::make_unique<TcpStream>(std::move(accepted), remote);
    }
    return nullptr;
}

}  // namespace farplane::net
