#pragma once

#include <memory>
#include <system_error>
#include <utility>

#include "shared/net/sockets/system_socket.hpp"
#include "shared/net/sockets/tcp_socket.hpp"

namespace farplane {

[[nodiscard]] inline std::unique_ptr<net::TcpStream> connect_tcp(const net::Address& server) {
    net::SystemSocket socket(server.host.is_ipv4() ? AF_INET : AF_INET6, SOCK_STREAM);
    const net::SystemAddress address = socket.to_system(server);
    std::error_code error;
    if (::connect(socket.handle(), &address.any, address.size) != 0) error = net::last_socket_error();
    if (error == std::errc::operation_in_progress || error == std::errc::operation_would_block) {
        // libFuzzer's timer may interrupt the wait.
        while (!net::wait_for_socket(socket.handle(), POLLOUT, -1)) continue;
        error = {socket.option(SOL_SOCKET, SO_ERROR), std::system_category()};
    }
    if (error) throw std::system_error(error, to_string(server));
    return std::make_unique<net::TcpStream>(std::move(socket), server);
}

}  // namespace farplane
