#pragma once

#include <string_view>
#include <utility>

#include "shared/net/address.hpp"
#include "shared/net/sockets/socket_calls.hpp"

// Between our types and the system's. Only sources that make socket calls include it.
namespace farplane::net {

struct SystemAddress {
    union {
        sockaddr_in6 ipv6{};
        sockaddr_in ipv4;
        sockaddr any;
    };
    socklen_t size = sizeof(sockaddr_in6);
};

[[nodiscard]] Address from_system(const sockaddr& address);

// Throws Failure with the system's reason for the call that has just failed.
[[noreturn]] void throw_cannot_bind(std::string_view purpose, const Address& local);

void set_socket_option(SocketHandle socket, int level, int name, int value);

// Owns a socket that never blocks.
class SystemSocket {
public:
    // Not open if the system refuses. Any call on it then fails.
    SystemSocket(int family, int type);

    // Bound to `local`. On `any_host` it takes both families, or IPv4 alone where the machine has no IPv6. Port 0 picks
    // a free one. Throws Failure, which calls the port `purpose`.
    [[nodiscard]] static SystemSocket bound_to(const Address& local, int type, std::string_view purpose);

    // Not open if nobody is waiting.
    [[nodiscard]] SystemSocket accept(Address& remote) const;

    ~SystemSocket();
    SystemSocket(SystemSocket&& other) noexcept
        : handle_(std::exchange(other.handle_, no_socket)), family_(other.family_) {}
    SystemSocket& operator=(SystemSocket&&) = delete;

    [[nodiscard]] bool is_open() const { return handle_ != no_socket; }
    [[nodiscard]] SocketHandle handle() const { return handle_; }
    [[nodiscard]] int family() const { return family_; }
    [[nodiscard]] Address address() const;

    // In the form that this socket takes. An IPv4 socket refuses what this makes of an IPv6 address.
    [[nodiscard]] SystemAddress to_system(const Address& address) const;

    void set_option(int level, int name, int value) const { set_socket_option(handle_, level, name, value); }
    [[nodiscard]] int option(int level, int name) const;

private:
    SystemSocket() = default;

    SocketHandle handle_ = no_socket;
    int family_ = AF_UNSPEC;
};

}  // namespace farplane::net
