#include "shared/net/sockets/system_socket.hpp"

#include <fmt/format.h>

#include <cstring>
#include <system_error>

#include "shared/system/error.hpp"

namespace farplane::net {
namespace {

SocketHandle prepared(SocketHandle handle) {
    if (handle != no_socket) prepare_socket(handle);
    return handle;
}

SocketHandle open_socket(int family, int type) {
    start_sockets();
    return prepared(::socket(family, type, 0));
}

std::string why_binding_failed(const std::error_code& error) {
    using enum std::errc;
    if (error == address_in_use) return "the port is already in use (stop the other program, or choose another port)";
    if (error == address_not_available) return "this machine does not have that address";
    if (error == address_family_not_supported) return "this machine has no IPv6";
    return error.message();
}

}  // namespace

void throw_cannot_bind(std::string_view purpose, const Address& local) {
    const std::string why = why_binding_failed(last_socket_error());
    throw Failure(fmt::format("cannot bind {} on {}: {}", purpose, to_string(local), why));
}

Address from_system(const sockaddr& address) {
    if (address.sa_family == AF_INET) {
        const auto& ipv4 = reinterpret_cast<const sockaddr_in&>(address);
        return {IpAddress::ipv4(ntohl(ipv4.sin_addr.s_addr)), ntohs(ipv4.sin_port)};
    }
    const auto& ipv6 = reinterpret_cast<const sockaddr_in6&>(address);
    Address result{.host = {.zone = ipv6.sin6_scope_id}, .port = ntohs(ipv6.sin6_port)};
    std::memcpy(result.host.bytes.data(), &ipv6.sin6_addr, sizeof ipv6.sin6_addr);
    return result;
}

void set_socket_option(SocketHandle socket, int level, int name, int value) {
    ::setsockopt(socket, level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

SystemSocket::SystemSocket(int family, int type) : handle_(open_socket(family, type)), family_(family) {}

SystemSocket::~SystemSocket() {
    if (is_open()) close_socket(handle_);
}

SystemSocket SystemSocket::bound_to(const Address& local, int type, std::string_view purpose) {
    SystemSocket socket(local.host.is_ipv4() ? AF_INET : AF_INET6, type);
    if (!socket.is_open() && last_socket_error() == std::errc::address_family_not_supported && local.host == any_host) {
        return bound_to({any_ipv4_host, local.port}, type, purpose);
    }
    if (socket.is_open()) {
        if (socket.family() == AF_INET6) socket.set_option(IPPROTO_IPV6, IPV6_V6ONLY, 0);
        prepare_to_bind(socket.handle(), type);
        const SystemAddress address = socket.to_system(local);
        if (::bind(socket.handle(), &address.any, address.size) == 0) return socket;
    }
    throw_cannot_bind(purpose, local);
}

SystemSocket SystemSocket::accept(Address& remote) const {
    SystemAddress address;
    SystemSocket accepted;
    accepted.handle_ = prepared(::accept(handle_, &address.any, &address.size));
    accepted.family_ = family_;
    if (accepted.is_open()) remote = from_system(address.any);
    return accepted;
}

Address SystemSocket::address() const {
    SystemAddress address;
    ::getsockname(handle_, &address.any, &address.size);
    return from_system(address.any);
}

SystemAddress SystemSocket::to_system(const Address& address) const {
    SystemAddress result;
    if (family_ == AF_INET && address.host.is_ipv4()) {
        result.ipv4 = {};
        result.ipv4.sin_family = AF_INET;
        result.ipv4.sin_port = htons(address.port);
        std::memcpy(&result.ipv4.sin_addr, &address.host.bytes[IpAddress::ipv4_offset], sizeof result.ipv4.sin_addr);
        result.size = sizeof result.ipv4;
    } else {
        result.ipv6.sin6_family = AF_INET6;
        result.ipv6.sin6_port = htons(address.port);
        result.ipv6.sin6_scope_id = address.host.zone;
        std::memcpy(&result.ipv6.sin6_addr, address.host.bytes.data(), sizeof result.ipv6.sin6_addr);
    }
    return result;
}

int SystemSocket::option(int level, int name) const {
    int value = 0;
    socklen_t size = sizeof value;
    ::getsockopt(handle_, level, name, reinterpret_cast<char*>(&value), &size);
    return value;
}

}  // namespace farplane::net
