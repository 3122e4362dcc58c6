#pragma once

#include <memory>
#include <optional>

#include "shared/net/address.hpp"
#include "shared/net/wire.hpp"

namespace farplane {

// Neither class ever blocks.
class TcpStream {
public:
    TcpStream(int handle, Address remote);
    ~TcpStream();
    TcpStream(const TcpStream&) = delete;
    TcpStream& operator=(const TcpStream&) = delete;

    [[nodiscard]] Address remote() const { return remote_; }

    // How many bytes were moved, or nothing once the connection has ended.
    [[nodiscard]] std::optional<std::size_t> receive(std::span<std::byte> into) const;
    [[nodiscard]] std::optional<std::size_t> send(ByteView bytes) const;

private:
    int handle_;
    Address remote_;
};

class TcpListener {
public:
    // Port 0 picks a free one. Throws Failure, which calls the port `purpose`.
    TcpListener(Address local, std::string_view purpose);
    ~TcpListener();
    TcpListener(const TcpListener&) = delete;
    TcpListener& operator=(const TcpListener&) = delete;

    [[nodiscard]] Address address() const;

    // Null if nobody is waiting.
    [[nodiscard]] std::unique_ptr<TcpStream> accept() const;

private:
    int handle_;
};

}  // namespace farplane
