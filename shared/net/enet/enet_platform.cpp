#include "shared/net/enet/enet_platform.hpp"

#include <array>
#include <cstring>
#include <utility>

namespace farplane::net {
namespace {

thread_local const EnetCall* current_call = nullptr;

}  // namespace

EnetCall::EnetCall(EnetPort& port, Time now) : port_(port), now_(now), outer_(std::exchange(current_call, this)) {}
EnetCall::~EnetCall() { current_call = outer_; }

}  // namespace farplane::net

using farplane::net::current_call;

extern "C" {

enet_uint32 enet_time_get() { return farplane::net::enet_time_of(current_call->now()); }

int enet_socket_receive(ENetSocket /*socket*/, ENetAddress* from, ENetBuffer* buffers, std::size_t /*count*/) {
    const std::span into(static_cast<std::byte*>(buffers->data), buffers->dataLength);
    const std::optional<std::size_t> size = current_call->port().receive_for_enet(*from, into);
    return size ? static_cast<int>(*size) : -1;
}

// It never fails, since ENet would then skip all of the peers that follow.
int enet_socket_send(ENetSocket /*socket*/, const ENetAddress* to, const ENetBuffer* buffers, std::size_t count) {
    std::array<std::byte, ENET_PROTOCOL_MAXIMUM_MTU> datagram;
    std::size_t size = 0;
    for (const ENetBuffer& buffer : std::span(buffers, count)) {
        std::memcpy(datagram.data() + size, buffer.data, buffer.dataLength);
        size += buffer.dataLength;
    }
    current_call->port().send_for_enet(*to, std::span(datagram).first(size));
    return static_cast<int>(size);
}

ENetSocket enet_socket_create(ENetSocketType /*type*/) { return farplane::net::enet_stand_in_socket; }
void enet_socket_destroy(ENetSocket /*socket*/) {}
int enet_socket_set_option(ENetSocket /*socket*/, ENetSocketOption /*option*/, int /*value*/) { return 0; }

// ENet calls these only for a host that is given an address or a timeout, and ours never are.
int enet_socket_bind(ENetSocket /*socket*/, const ENetAddress* /*address*/) { return -1; }
int enet_socket_get_address(ENetSocket /*socket*/, ENetAddress* /*address*/) { return -1; }
int enet_socket_wait(ENetSocket /*socket*/, enet_uint32* /*condition*/, enet_uint32 /*timeout*/) { return -1; }

// ENet has no sockets to start. It is defined because a static ENet refers to it.
int enet_initialize() { return 0; }

// EnetHost seeds each host itself.
enet_uint32 enet_host_random_seed() { return 0; }
}
