#pragma once

#include <poll.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "shared/net/sockets/system_socket.hpp"
#include "shared/net/sockets/tcp_socket.hpp"

namespace farplane {

[[nodiscard]] inline std::unique_ptr<net::TcpStream> connect_tcp(const net::Address& server) {
    net::SystemSocket socket(server.host.is_ipv4() ? AF_INET : AF_INET6, SOCK_STREAM);
    const net::SystemAddress address = socket.to_system(server);
    int error = ::connect(socket.handle(), &address.any, address.size) == 0 ? 0 : errno;
    if (error == EINPROGRESS) {
        // libFuzzer's timer may interrupt the wait.
        pollfd connected{.fd = socket.handle(), .events = POLLOUT};
        while (::poll(&connected, 1, -1) < 0 && errno == EINTR) continue;
        error = socket.option(SOL_SOCKET, SO_ERROR);
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), to_string(server));
    return std::make_unique<net::TcpStream>(std::move(socket), server);
}

}  // namespace farplane
