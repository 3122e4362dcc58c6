#include "shared/net/sockets/udp_socket.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "shared/net/sockets/system_socket.hpp"

namespace farplane::net {

UdpSocket::UdpSocket(const Address& local, std::string_view purpose)
    : socket_(std::make_unique<SystemSocket>(SystemSocket::bound_to(local, SOCK_DGRAM, purpose))) {}

UdpSocket::~UdpSocket() = default;

// They are the thread's and not each socket's: among a thousand bots, a socket's own would never be in the cache.
std::span<std::byte> UdpSocket::receive_buffer(std::size_t place) {
    constexpr std::size_t ethernet_payload_bytes = 1500;
    thread_local std::vector<std::array<std::byte, ethernet_payload_bytes>> buffers(datagrams_per_batch);
    return buffers[place];
}

Address UdpSocket::address() const { return socket_->address(); }

void UdpSocket::track_local_addresses() {
    // A socket that is bound to one address has no choice to make.
    const IpAddress bound = address().host;
    if (bound == any_host || bound == any_ipv4_host) ask_for_local_addresses();
}

void UdpSocket::allow_broadcast() { socket_->set_option(SOL_SOCKET, SO_BROADCAST, 1); }

int UdpSocket::request_buffers(int bytes) {
    socket_->set_option(SOL_SOCKET, SO_RCVBUF, bytes);
    socket_->set_option(SOL_SOCKET, SO_SNDBUF, bytes);
    return std::min(buffer_size(SO_RCVBUF), buffer_size(SO_SNDBUF));
}

void UdpSocket::wait(Duration timeout) const {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Duration{}));
    wait_for_socket(socket_->handle(), POLLIN, static_cast<int>(milliseconds.count()));
}

Address client_address_for(std::span<const Address> servers) {
    const auto on_ipv4_loopback = [](const Address& server) {
        return server.host.is_loopback() && server.host.is_ipv4();
    };
    return {std::ranges::all_of(servers, on_ipv4_loopback) ? loopback_host : any_host, 0};
}

}  // namespace farplane::net
