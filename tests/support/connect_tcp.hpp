#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include "shared/net/tcp_socket.hpp"
#include "shared/system/error.hpp"

namespace farplane {

[[nodiscard]] inline std::unique_ptr<TcpStream> connect_tcp(Address server) {
    const int handle = ::socket(AF_INET, SOCK_STREAM, 0);
    const sockaddr_in address{AF_INET, htons(server.port), {htonl(server.host.bits)}};
    const int result = ::connect(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address);
    auto stream = std::make_unique<TcpStream>(handle, server);
    if (result != 0) throw Failure("cannot connect to " + to_string(server));
    return stream;
}

}  // namespace farplane
