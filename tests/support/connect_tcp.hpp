#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <cerrno>
#include <system_error>

#include "shared/net/tcp_socket.hpp"

namespace farplane {

[[nodiscard]] inline std::unique_ptr<TcpStream> connect_tcp(Address server) {
    const int handle = ::socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(server.port), {htonl(server.host.bits)}};
    const int error = ::connect(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? 0 : errno;
    auto stream = std::make_unique<TcpStream>(handle, server);
    // libFuzzer's timer may interrupt the call, and the connection is then made all the same.
    if (error != 0 && error != EINTR) throw std::system_error(error, std::generic_category(), to_string(server));
    return stream;
}

}  // namespace farplane
