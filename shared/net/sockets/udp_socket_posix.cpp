#include <algorithm>
#include <array>
#include <cstring>

#include "shared/net/sockets/system_socket.hpp"
#include "shared/net/sockets/udp_socket.hpp"

namespace farplane::net {
namespace {

// Room for the local address in both of its forms, since a socket of both families is given both for IPv4. That is
// also enough for what is sent: one address and a hop limit.
struct alignas(cmsghdr) ControlBuffer {
    std::array<std::byte, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

template <typename Info>
Info read_control(const cmsghdr& control) {
    Info info{};
    std::memcpy(&info, CMSG_DATA(&control), sizeof info);
    return info;
}

template <typename Info>
void add_control(msghdr& message, ControlBuffer& buffer, int level, int type, const Info& info) {
    auto* control = reinterpret_cast<cmsghdr*>(&buffer.bytes[message.msg_controllen]);
    message.msg_control = buffer.bytes.data();
    message.msg_controllen += CMSG_SPACE(sizeof info);
    control->cmsg_level = level;
    control->cmsg_type = type;
    control->cmsg_len = CMSG_LEN(sizeof info);
    std::memcpy(CMSG_DATA(control), &info, sizeof info);
}

// The address to answer from. For a broadcast, IPv4 names the interface's own, and IPv6 leaves it to the system.
IpAddress local_address_of(msghdr& message) {
    IpAddress local = any_host;
    for (cmsghdr* control = CMSG_FIRSTHDR(&message); control != nullptr; control = CMSG_NXTHDR(&message, control)) {
        if (control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO) {
            return IpAddress::ipv4(ntohl(read_control<in_pktinfo>(*control).ipi_spec_dst.s_addr));
        }
        if (control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO) {
            const auto info = read_control<in6_pktinfo>(*control);
            if (IN6_IS_ADDR_MULTICAST(&info.ipi6_addr)) continue;
            std::memcpy(local.bytes.data(), &info.ipi6_addr, sizeof info.ipi6_addr);
            if (local.is_link_local()) local.zone = info.ipi6_ifindex;
        }
    }
    return local;
}

void set_source_address(msghdr& message, ControlBuffer& buffer, const IpAddress& local) {
    if (local.is_ipv4()) {
        in_pktinfo info{};
        std::memcpy(&info.ipi_spec_dst, &local.bytes[IpAddress::ipv4_offset], sizeof info.ipi_spec_dst);
        add_control(message, buffer, IPPROTO_IP, IP_PKTINFO, info);
    } else {
        in6_pktinfo info{.ipi6_ifindex = local.zone};
        std::memcpy(&info.ipi6_addr, local.bytes.data(), sizeof info.ipi6_addr);
        add_control(message, buffer, IPPROTO_IPV6, IPV6_PKTINFO, info);
    }
}

void set_hop_limit(msghdr& message, ControlBuffer& buffer, const Route& route) {
    const int hops = route.hop_limit;
    if (route.remote.host.is_ipv4()) {
        add_control(message, buffer, IPPROTO_IP, IP_TTL, hops);
    } else {
        add_control(message, buffer, IPPROTO_IPV6, IPV6_HOPLIMIT, hops);
    }
}

// What the header of one message points to.
struct Envelope {
    SystemAddress remote;
    iovec payload{};
    ControlBuffer control;

    msghdr header_to_receive(std::span<std::byte> buffer) {
        payload = {buffer.data(), buffer.size()};
        return {.msg_name = &remote.any,
                .msg_namelen = SystemAddress().size,
                .msg_iov = &payload,
                .msg_iovlen = 1,
                .msg_control = control.bytes.data(),
                .msg_controllen = control.bytes.size()};
    }

    Datagram received(msghdr& header, std::size_t size) const {
        return {{from_system(remote.any), local_address_of(header)},
                {static_cast<const std::byte*>(payload.iov_base), size}};
    }

    msghdr header_to_send(const SystemSocket& socket, const Route& route, ByteView bytes) {
        remote = socket.to_system(route.remote);
        payload = {const_cast<std::byte*>(bytes.data()), bytes.size()};
        msghdr header{.msg_name = &remote.any, .msg_namelen = remote.size, .msg_iov = &payload, .msg_iovlen = 1};
        if (route.local != any_host) set_source_address(header, control, route.local);
        if (route.hop_limit != 0) set_hop_limit(header, control, route);
        return header;
    }
};

}  // namespace

std::optional<Datagram> UdpSocket::receive(Time /*now*/) {
    Envelope envelope;
    msghdr header = envelope.header_to_receive(receive_buffer());
    const ssize_t size = ::recvmsg(socket_->handle(), &header, 0);
    if (size < 0) return std::nullopt;
    return envelope.received(header, static_cast<std::size_t>(size));
}

void UdpSocket::send(const Route& route, ByteView bytes, Time /*now*/) {
    Envelope envelope;
    const msghdr header = envelope.header_to_send(*socket_, route, bytes);
    ::sendmsg(socket_->handle(), &header, 0);
}

#ifdef __linux__
namespace {

struct Batch {
    std::array<Envelope, datagrams_per_batch> envelopes;
    std::array<mmsghdr, datagrams_per_batch> messages{};
};

}  // namespace

// A client has one datagram to receive, as a rule. So only those headers are made again that the last call used.
ReceivedBatch UdpSocket::receive_batch(std::span<Datagram> into, Time /*now*/) {
    thread_local Batch batch;
    thread_local std::size_t used = datagrams_per_batch;
    for (std::size_t i = 0; i < used; ++i) {
        batch.messages[i].msg_hdr = batch.envelopes[i].header_to_receive(receive_buffer(i));
    }
    const std::size_t room = std::min(into.size(), datagrams_per_batch);
    const int count = ::recvmmsg(socket_->handle(), batch.messages.data(), static_cast<unsigned>(room), 0, nullptr);
    used = static_cast<std::size_t>(std::max(count, 0));
    for (std::size_t i = 0; i < used; ++i) {
        into[i] = batch.envelopes[i].received(batch.messages[i].msg_hdr, batch.messages[i].msg_len);
    }
    return {.count = used, .may_be_more = used == room};
}

void UdpSocket::send_batch(std::span<const Datagram> datagrams, Time /*now*/) {
    thread_local Batch batch;
    while (!datagrams.empty()) {
        const std::size_t count = std::min(datagrams.size(), datagrams_per_batch);
        for (std::size_t i = 0; i < count; ++i) {
            batch.messages[i].msg_hdr =
                batch.envelopes[i].header_to_send(*socket_, datagrams[i].route, datagrams[i].bytes);
        }
        // The call stops at a datagram that cannot be sent. The next begins with that one, and gives it up.
        const int sent = ::sendmmsg(socket_->handle(), batch.messages.data(), static_cast<unsigned>(count), 0);
        datagrams = datagrams.subspan(static_cast<std::size_t>(std::max(sent, 1)));
    }
}
#endif

void UdpSocket::ask_for_local_addresses() {
    socket_->set_option(IPPROTO_IP, IP_PKTINFO, 1);
    if (socket_->family() == AF_INET6) socket_->set_option(IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
}

int UdpSocket::buffer_size(int option) const {
#ifdef __linux__
    // Linux reports double what it was asked for, to cover its bookkeeping.
    return socket_->option(SOL_SOCKET, option) / 2;
#else
    return socket_->option(SOL_SOCKET, option);
#endif
}

}  // namespace farplane::net
