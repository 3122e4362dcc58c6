#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

namespace farplane::net {

class SystemSocket;

// Neither class ever blocks.
class TcpStream {
public:
    TcpStream(SystemSocket socket, const Address& remote);
    ~TcpStream();

    [[nodiscard]] Address remote() const { return remote_; }

    // How many bytes were moved, or nothing once the connection has ended.
    [[nodiscard]] std::optional<std::size_t> receive(std::span<std::byte> into) const;
    [[nodiscard]] std::optional<std::size_t> send(ByteView bytes) const;

private:
    std::unique_ptr<SystemSocket> socket_;
    Address remote_;
};

class TcpListener {
public:
    // Port 0 picks a free one. On 127.0.0.1 it listens on ::1 as well, where the machine has that, since "localhost"
    // can mean either. Throws Failure, which calls the port `purpose`.
    TcpListener(const Address& local, std::string_view purpose);
    ~TcpListener();

    [[nodiscard]] Address address() const;

    // Null if nobody is waiting.
    [[nodiscard]] std::unique_ptr<TcpStream> accept() const;

private:
    void listen_on(const Address& local, std::string_view purpose);

    std::vector<SystemSocket> sockets_;
};

}  // namespace farplane::net
