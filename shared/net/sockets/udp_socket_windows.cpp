#include <algorithm>
#include <array>
#include <cstring>

#include "shared/net/sockets/system_socket.hpp"
#include "shared/net/sockets/udp_socket.hpp"

#include <mswsock.h>

namespace farplane::net {
namespace {

// What comes or goes beside a datagram to say which local address it uses.
template <typename Info>
struct Control {
    WSACMSGHDR header;
    alignas(WSACMSGHDR) Info info;
};

template <typename Info>
Info info_after(const WSACMSGHDR& header) {
    Control<Info> control{};
    std::memcpy(&control, &header, std::min<std::size_t>(header.cmsg_len, sizeof control));
    return control.info;
}

// Winsock hands out this call only through a socket.
LPFN_WSARECVMSG find_receive_call(SocketHandle socket) {
    GUID name = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG call = nullptr;
    DWORD unused = 0;
    ::WSAIoctl(socket, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name, &call, sizeof call, &unused, nullptr,
               nullptr);
    return call;
}

// The address to answer from. For a broadcast, that is left to the system.
IpAddress destination_of(WSAMSG& message) {
    if ((message.dwFlags & (MSG_BCAST | MSG_MCAST)) != 0) return any_host;
    IpAddress local = any_host;
    for (auto* header = WSA_CMSG_FIRSTHDR(&message); header != nullptr; header = WSA_CMSG_NXTHDR(&message, header)) {
        if (header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
            return IpAddress::ipv4(ntohl(info_after<IN_PKTINFO>(*header).ipi_addr.s_addr));
        }
        if (header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO) {
            const auto info = info_after<IN6_PKTINFO>(*header);
            std::memcpy(local.bytes.data(), &info.ipi6_addr, sizeof info.ipi6_addr);
            if (local.is_link_local()) local.zone = info.ipi6_ifindex;
        }
    }
    return local;
}

bool send_message(SocketHandle socket, WSAMSG message) {
    DWORD sent = 0;
    return ::WSASendMsg(socket, &message, 0, &sent, nullptr, nullptr) == 0;
}

template <typename Info>
bool send_with_control(SocketHandle socket, WSAMSG message, int level, int type, const Info& info) {
    Control<Info> control{{sizeof(WSACMSGHDR) + sizeof info, level, type}, info};
    message.Control = {sizeof control, reinterpret_cast<char*>(&control)};
    return send_message(socket, message);
}

bool send_from(SocketHandle socket, const WSAMSG& message, const IpAddress& local) {
    if (local.is_ipv4()) {
        IN_PKTINFO info{};
        std::memcpy(&info.ipi_addr, &local.bytes[IpAddress::ipv4_offset], sizeof info.ipi_addr);
        return send_with_control(socket, message, IPPROTO_IP, IP_PKTINFO, info);
    }
    IN6_PKTINFO info{.ipi6_ifindex = local.zone};
    std::memcpy(&info.ipi6_addr, local.bytes.data(), sizeof info.ipi6_addr);
    return send_with_control(socket, message, IPPROTO_IPV6, IPV6_PKTINFO, info);
}

void send_along(const SystemSocket& socket, const Route& route, ByteView bytes) {
    SystemAddress to = socket.to_system(route.remote);
    WSABUF payload{static_cast<ULONG>(bytes.size()), reinterpret_cast<char*>(const_cast<std::byte*>(bytes.data()))};
    const WSAMSG message{.name = &to.any, .namelen = to.size, .lpBuffers = &payload, .dwBufferCount = 1};
    // Windows refuses an address that the machine no longer has, and then may as well choose one.
    if (route.local == any_host || !send_from(socket.handle(), message, route.local)) {
        send_message(socket.handle(), message);
    }
}

}  // namespace

std::optional<Datagram> UdpSocket::receive(Time /*now*/) {
    static const LPFN_WSARECVMSG receive_message = find_receive_call(socket_->handle());
    const std::span<std::byte> buffer = receive_buffer();
    SystemAddress from;
    WSABUF payload{static_cast<ULONG>(buffer.size()), reinterpret_cast<char*>(buffer.data())};
    // A socket of both families may be given both forms of an IPv4 address.
    std::array<Control<IN6_PKTINFO>, 2> controls{};
    WSAMSG message{.name = &from.any,
                   .namelen = from.size,
                   .lpBuffers = &payload,
                   .dwBufferCount = 1,
                   .Control = {sizeof controls, reinterpret_cast<char*>(controls.data())}};
    DWORD size = 0;
    if (receive_message(socket_->handle(), &message, &size, nullptr, nullptr) != 0) {
        const bool was_cut_short = ::WSAGetLastError() == WSAEMSGSIZE;
        if (!was_cut_short) return std::nullopt;
        return Datagram{{from_system(from.any)}, buffer};
    }
    return Datagram{{from_system(from.any), destination_of(message)}, buffer.first(size)};
}

// Windows 10 has a hop limit only for a whole socket. It is lowered for the one datagram, while no other is sent.
void UdpSocket::send(const Route& route, ByteView bytes, Time /*now*/) {
    static SRWLOCK hop_limit_lock = SRWLOCK_INIT;
    if (route.hop_limit == 0) {
        ::AcquireSRWLockShared(&hop_limit_lock);
        send_along(*socket_, route, bytes);
        ::ReleaseSRWLockShared(&hop_limit_lock);
        return;
    }
    const bool is_ipv4 = route.remote.host.is_ipv4();
    const int level = is_ipv4 ? int{IPPROTO_IP} : int{IPPROTO_IPV6};
    const int option = is_ipv4 ? IP_TTL : IPV6_UNICAST_HOPS;
    ::AcquireSRWLockExclusive(&hop_limit_lock);
    const int usual = socket_->option(level, option);
    socket_->set_option(level, option, route.hop_limit);
    send_along(*socket_, route, bytes);
    socket_->set_option(level, option, usual);
    ::ReleaseSRWLockExclusive(&hop_limit_lock);
}

void UdpSocket::ask_for_local_addresses() {
    socket_->set_option(IPPROTO_IP, IP_PKTINFO, 1);
    if (socket_->family() == AF_INET6) socket_->set_option(IPPROTO_IPV6, IPV6_PKTINFO, 1);
}

int UdpSocket::buffer_size(int option) const { return socket_->option(SOL_SOCKET, option); }

}  // namespace farplane::net
